' A chair that faces its x axis.
PARAM seat = 17
PARAM back = 40
PARAM slats = 3
PARAM cushion = "#a83232"

SUB post(x, y, height)
    RETURN csgaabb([x - 1, y - 1, 0], [x + 1, y + 1, height])
END SUB

wood = csgunion(post(8, 8, seat), post(8, -8, seat), post(-8, 8, back), post(-8, -8, back),
                csgaabb([-9, -9, seat - 2], [9, 9, seat]), csgaabb([-9, -9, back - 4], [-7, 9, back]))
FOR i = 1 TO slats
    y = -8 + 16 * i / (slats + 1)
    wood = csgunion(wood, csgaabb([-8.5, y - 1, seat], [-7.5, y + 1, back - 4]))
NEXT
pad = csgintersect(csgaabb([-7, -8, seat], [9, 8, seat + 2]), csgsphere([1, 0, seat - 4], 12))
RETURN csgunion(csgtexture(wood, "WOODDARK"), csgcolour(pad, cushion))
