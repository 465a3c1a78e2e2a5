' A table that stands on its origin.
PARAM width = 80
PARAM depth = 48
PARAM height = 30
PARAM wood = "WOODPLNK"

corner = [width / 2, depth / 2, 0]
top = csgaabb(-corner + [0, 0, height - 3], corner + [0, 0, height])
frame = csgaabb(-corner + [5, 5, height - 8], corner + [-5, -5, height - 3])
FOR x = -1 TO 1 STEP 2
    FOR y = -1 TO 1 STEP 2
        foot = (corner - [7, 7, 0]) * [x, y, 0]
        frame = csgunion(frame, csgcone(foot, foot + [0, 0, height - 3], 1.75, 3, 8))
    NEXT
NEXT
RETURN csgunion(csgtexture(top, wood), csgtexture(frame, "WOODDARK"))
