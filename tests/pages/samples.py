"""Stored data and files that both the headless and the browser tests use."""

import json

OWN_ROSTER = "name,side,hits,at,db,ob\nMina,PCs,40,1,0,50\nRat,Them,9,1,0,10\n"
OTHER_ROSTER = "name,side,hits,at,db,ob\nTheo,PCs,40,1,0,50\nBat,Them,9,1,0,10\n"
# Its 198 fighters do not fit in a URL.
LONG_ROSTER = "name,side,hits,at,db,ob,count\n"
LONG_ROSTER += "Spearman of the north,PCs,9,1,0,50,99\nRaider of the south,Them,9,1,0,10,99\n"
# Its names are HTML and a spreadsheet formula, and its last column is unknown.
MARKUP_ROSTER = b"name,side,hits,at,db,ob,mood\n<b>Ugluk</b>,Heroes,40,1,0,50,bad\n=1+1,Sums,40,1,0,50,\n"

IVO = {"name": "Ivo", "about": "", "level": 2, "hits": 30, "at": 5, "db": 15, "weapon": "Sling", "ob": 45}
IVO |= {"size": "small", "ranks": 5, "resist": 0, "skills": []}
PARTLY_INVALID_CHARACTERS = json.dumps(
    {
        "rmwidgets_characters": 1,
        "chosen": "Your own",
        "characters": {"Your own": IVO, "Wren": IVO | {"at": 99}},
    }
)
