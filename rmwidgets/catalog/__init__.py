"""The calculators, grouped as the pages list them."""

from ..kit.calculator import Calculator
from . import (
    attacks,
    battles,
    duels,
    outlaw_character,
    outlaw_gunplay,
    own_table,
    resisting,
    rolls,
    segments_combat,
    segments_study,
    tnt,
    zerker_attacks,
    zerker_defense,
)

GROUPS: dict[str, list[Calculator]] = {
    "Simplified rules": [
        rolls.open_ended,
        rolls.open_ended_roll,
        rolls.maneuver,
        rolls.maneuver_roll,
        rolls.ob_and_db,
        attacks.attack,
        attacks.attack_roll,
        attacks.attacks_to_drop,
        attacks.wounds,
        resisting.resistance,
        resisting.resistance_roll,
        resisting.resistance_methods,
        own_table.table_fit,
    ],
    "Fights": [
        duels.duel,
        duels.best_parry,
        battles.battle,
        battles.how_many,
    ],
    "Segments": [
        segments_combat.segment_timeline,
        segments_combat.weapon_speeds,
        segments_combat.first_strike,
        segments_combat.segment_attacks,
        segments_combat.fate_point,
        segments_combat.game_time,
        segments_study.study_list,
        segments_study.study_spell,
        segments_study.skill_training,
        segments_study.level_bonuses,
        segments_study.casting,
        segments_study.sanity,
    ],
    "Zerker": [
        zerker_attacks.blow_order,
        zerker_attacks.fumble_save,
        zerker_attacks.multiple_attacks,
        zerker_attacks.two_weapons,
        zerker_attacks.several_attacks,
        zerker_defense.parrying_weapon,
        zerker_defense.divide_parry,
        zerker_defense.aiming,
        zerker_defense.crossbow,
        zerker_defense.mounted,
        zerker_defense.item_db,
    ],
    "Outlaw": [
        outlaw_character.outlaw_stat,
        outlaw_character.outlaw_stats_roll,
        outlaw_character.development,
        outlaw_character.ignore_stun,
        outlaw_gunplay.outlaw_shots,
        outlaw_gunplay.off_hand,
        outlaw_gunplay.sharp_shooting,
        outlaw_gunplay.quick_draw,
        outlaw_gunplay.reloading,
    ],
    "Tunnels & Trolls": [
        tnt.tnt_odds,
        tnt.saving_roll,
        tnt.tnt_exchange,
    ],
}
CALCULATORS = {each.name: each for group in GROUPS.values() for each in group}
for each in CALCULATORS.values():
    each.has_page = True
