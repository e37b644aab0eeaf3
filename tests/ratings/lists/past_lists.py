"""Three published past lists and an unpublished one. Player 90 is only in these."""

from datetime import date

from federation.acts import SYSTEM
from ratings.importing.acts.earlier import import_earlier_list
from tests import cast
from tests.ratings.history import past

HEADINGS = "month,id,name,sex,birth_year,club,rating,games,k\n"
ROWS = """2004-01,1,"Aster, Alma",f,1980,Old Mill,640,,
2004-01,90,"Quince, Quirin",m,1930,Old Mill,1800,,
2004-07,1,"Aster, Alma",f,1980,NORTH TOWER,2150,9,25
2004-07,2,"Birch, Bruno",m,1975,North Tower,1790,4,
2004-07,5,"Elm, Edda",f,1968,,1200,,
2004-07,90,"Quince, Quirin",m,1930,Old Mill,1790,0,10
2020-03,2,"Birch, Bruno",m,1975,North Tower,1850,2,
"""
UNPUBLISHED = b"id,last_name,first_name,rating\n1,Aster,Alma,2345\n2,Birch,Bruno,2345\n"


def load(rows=ROWS):
    past.load(rows, HEADINGS)


def load_all():
    load()
    import_earlier_list(SYSTEM, cast.standard(), date(2004, 4, 1), UNPUBLISHED)
