' A round arch to walk through along the x axis.
PARAM span = 64
PARAM height = 112
PARAM thickness = 16
PARAM stone = "STONESND"

' The arch's outline, grown by a margin and drawn out to that length.
SUB outline(margin, length)
    TEMP radius = span / 2 + margin, spring = height - span / 2
    RETURN csgunion(csgaabb([-length / 2, -radius, 0], [length / 2, radius, spring]),
                    csgintersect(csgcylinder([-length / 2, 0, spring], [length / 2, 0, spring], radius, 24),
                                 csgaabb([-length, -radius, spring], [length, radius, spring + radius])))
END SUB

ring = csgtexture(csgdiff(outline(14, thickness), outline(0, thickness)), stone)
key = csgextrude([[-4, -2], [4, -2], [7, 18], [-7, 18]], thickness + 4)
key = csgmove(csgrotate(key, [90, 0, 90]), [-thickness / 2 - 2, 0, height])
RETURN csgunion(csgtexture(key, "STONEGRY"), ring)
