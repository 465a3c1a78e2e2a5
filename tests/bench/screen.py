"""Times programs by what the X server shows of them, for table.py."""
import contextlib
import ctypes
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

Command = list[str | Path]
MIDDLE_BUTTON, RIGHT_BUTTON = 2, 3
# Left, top, width and height.
Area = tuple[int, int, int, int]


class XImage(ctypes.Structure):
    _fields_ = [("size", ctypes.c_int * 4), ("data", ctypes.c_void_p)]


X11 = ctypes.CDLL("libX11.so.6")
X11.XOpenDisplay.restype = ctypes.c_void_p
X11.XGetImage.restype = ctypes.POINTER(XImage)
XTEST = ctypes.CDLL("libXtst.so.6")
DISPLAY = ctypes.c_void_p(X11.XOpenDisplay(None))


def pixels(area: Area) -> bytes:
    image = X11.XGetImage(DISPLAY, X11.XDefaultRootWindow(DISPLAY), *area, ctypes.c_ulong(0xFFFFFF), 2)
    data = ctypes.string_at(image.contents.data, 4 * area[2] * area[3])
    X11.XDestroyImage(image)
    return data


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def finish(process: subprocess.Popen[bytes]) -> float:
    """Waits for it, and gives its peak memory in MiB."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return float(usage.ru_maxrss) / 1024


def window_called(title: str) -> int:
    return int(output("xdotool", "search", "--onlyvisible", "--name", title).split()[0])


def area_of(window: int) -> Area:
    root, unused = ctypes.c_ulong(), ctypes.c_ulong()
    x, y, width, height, border, depth = (ctypes.c_int() for _ in range(6))
    X11.XGetGeometry(DISPLAY, ctypes.c_ulong(window), *map(ctypes.byref, (root, x, y, width, height, border, depth)))
    X11.XTranslateCoordinates(DISPLAY, ctypes.c_ulong(window), root, 0, 0, *map(ctypes.byref, (x, y, unused)))
    return x.value, y.value, width.value, height.value


def patch_in(area: Area) -> Area:
    return area[0] + area[2] * 2 // 5 - 48, area[1] + area[3] // 2 - 48, 96, 96


def start_up(command: Command, titles: list[str], areas: list[Area]) -> list[float]:
    """The seconds until a patch of each window has stopped changing, and then the peak memory. It notes where the patches are."""
    began = time.monotonic()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    seen: list[tuple[float, list[bytes]]] = []
    while time.monotonic() < began + 3.5:
        seen.append((time.monotonic() - began, [pixels(area) for area in areas]))
        time.sleep(0.01)
    areas[:] = (patch_in(area_of(window_called(title))) for title in titles)
    process.kill()
    memory = finish(process)
    last = seen[-1][1]
    if any(len(set(picture)) < 3 for picture in last):
        sys.exit(f"{command[0]} shows no map")
    return [max(at for (_, before), (at, _) in zip(seen, seen[1:]) if before[i] != last[i]) for i in range(len(last))] + [memory]


@contextlib.contextmanager
def running(command: Command) -> Iterator[None]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            time.sleep(4)
            yield
        finally:
            process.kill()


def innermost_area(title: str) -> Area:
    """That of the part of the window that OpenGL draws, which is a window of its own."""
    outer = window_called(title)
    _, _, width, height = area_of(outer)
    inner, child = ctypes.c_ulong(), ctypes.c_ulong(outer)
    while child.value:
        inner.value = child.value
        X11.XTranslateCoordinates(DISPLAY, ctypes.c_ulong(outer), inner, width * 2 // 5, height // 2, *map(ctypes.byref, (ctypes.c_int(), ctypes.c_int(), child)))
    return area_of(inner.value)


def move_to(x: int, y: int) -> None:
    XTEST.XTestFakeMotionEvent(DISPLAY, -1, x, y, ctypes.c_ulong(0))
    X11.XFlush(DISPLAY)


@contextlib.contextmanager
def dragging(x: int, y: int, button: int) -> Iterator[None]:
    output("xdotool", "mousemove", str(x), str(y), "sleep", "0.3", "mousedown", str(button), "sleep", "0.3")
    yield
    output("xdotool", "mouseup", str(button), "sleep", "0.3")


def panned_area(title: str) -> Area:
    """The part of the window that changes in a pan. The plan's grid reaches all its edges."""
    left, top, width, height = whole = area_of(window_called(title))
    x, y = left + width // 4, top + height // 2
    with dragging(x, y, MIDDLE_BUTTON):
        before = memoryview(pixels(whole)).cast("I")
        move_to(x + 3, y + 3)
        time.sleep(0.5)
        after = memoryview(pixels(whole)).cast("I")
    rows, columns = zip(*(divmod(i, width) for i in range(width * height) if before[i] != after[i]))
    return left + min(columns), top + min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1


def resized(title: str, view_in: Callable[[str], Area], model: Area) -> Area:
    """Brings the window to the front, and its view to the size of the model. Gives the view's area."""
    window = window_called(title)
    for _ in range(4):
        output("xdotool", "windowmove", str(window), "0", "0", "windowraise", str(window), "sleep", "1")
        view, whole = view_in(title), area_of(window)
        if view[2:] == model[2:]:
            return view
        output("xdotool", "windowsize", str(window), *(str(whole[i] + model[i] - view[i]) for i in (2, 3)))
    sys.exit(f"the view of {title} does not take that size")


def updates_a_second(view: Area, button: int) -> float:
    """Drags to and fro for five seconds, 1,000 moves a second, and counts the different pictures that the view shows."""
    x, y = view[0] + view[2] // 2, view[1] + view[3] // 2
    strip = (view[0] + view[2] // 4, y, view[2] // 2, 1)
    with dragging(x, y, button):
        began, moves, updates, last = time.monotonic(), 0, 0, pixels(strip)
        while (now := time.monotonic() - began) < 5:
            if moves < now * 1000:
                moves += 1
                move_to(x + abs((moves + 100) % 200 - 100), y)
            picture = pixels(strip)
            updates += picture != last
            last = picture
            time.sleep(0.0005)
    return updates / 5
