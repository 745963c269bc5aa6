from rmwidgets.page.host import Host
from rmwidgets.page.page import open_page


def test_unusable_rule_in_a_link_gets_a_notice_until_the_rules_change():
    page, notices = open_page(Host(served=True, root="/")), []
    page.line.notice = lambda name, text: name == "rule-errors" and notices.append(text)
    query = "?rules.damage_formula=rolled-50%25+at"
    page.line.hear({"type": "hello", "query": query, "shared": True, "returned": False, "tab": {}})
    assert "write 0.5 * at" in notices[-1]
    page.rules.change({"attack_bonus": 40})
    assert notices[-1] == ""
