"""Plugs in and presses mock pads as a test asks. Run it under `umockdev-wrapper`.

It prints the folder that programs need as UMOCKDEV_DIR. Then it reads one JSON array a line,
`[verb, pad's name, arguments...]`, and answers each with an empty line when it is done.
With `--motors`, the pads say that they can rumble.
"""

import json
import os
import struct
import sys
import time

from mock_pad import EV_KEY, EV_SYN, Pad, Testbed


def report_at_once(pad: Pad, code: int, changes: list[tuple[int, bool]]) -> None:
    """Each change has its age in milliseconds. One write carries all, so a busy machine cannot stretch them."""
    now = time.time_ns() // 1000
    data = b""
    for age, is_down in changes:
        stamp = divmod(now - age * 1000, 1_000_000)
        data += struct.pack("<qqHHi", *stamp, EV_KEY, code, is_down) + struct.pack("<qqHHi", *stamp, EV_SYN, 0, 0)
    os.write(pad.descriptor, data)


def report_together(pad: Pad, codes: list[int], is_down: bool, micros: int = 0) -> None:
    """With `micros` it has that stamp, as a real kernel's event does however busy the machine is."""
    stamp = divmod(micros or time.time_ns() // 1000, 1_000_000)
    events = [*((EV_KEY, code, is_down) for code in codes), (EV_SYN, 0, 0)]
    os.write(pad.descriptor, b"".join(struct.pack("<qqHHi", *stamp, *event) for event in events))


def main() -> None:
    bed = Testbed()
    bed.has_motors = "--motors" in sys.argv
    pads: dict[str, Pad] = {}
    print(bed.root, flush=True)
    for line in sys.stdin:
        verb, name, *arguments = json.loads(line)
        if verb == "plug":
            vendor, product, buttons, axes, *bus_and_version = arguments
            ranges = {code: (least, most, 0) for code, least, most in axes}
            pads[name] = bed.plug(name, vendor, product, buttons, ranges, *bus_and_version)
        elif verb == "buttons":
            report_together(pads[name], *arguments)
        elif verb == "unmarked":
            # As udev leaves a joystick that has a keyboard's keys.
            bed.call("set_property", pads[name].sysfs, "ID_INPUT_JOYSTICK", "0")
        elif verb == "changes":
            report_at_once(pads[name], *arguments)
        else:
            getattr(pads[name], verb)(*arguments)
        print(flush=True)


if __name__ == "__main__":
    main()
