' A stair that winds anticlockwise up a post.
PARAM steps = 12
PARAM rise = 12
PARAM radius = 88
PARAM turn = 24

stair = csgtexture(csgcylinder([0, 0, 0], [0, 0, steps * rise + 24], 10, 12), "METALRST")
tread = csgextrude([[0, 0], [radius, 0], radius * [cos(turn / 2), sin(turn / 2)], radius * [cos(turn), sin(turn)]], -rise)
tread = csgtexture(tread, "STONEGRY")
FOR i = 1 TO steps
    stair = csgunion(stair, csgmove(csgrotate(tread, (i - 1) * turn), [0, 0, i * rise]))
NEXT
RETURN stair
