"""WebKit with a finger. Its WebDriver makes a mouse of touches, so this hands them to GTK."""

import ctypes
import json
import os
import time
from ctypes import c_char_p, c_double, c_int, c_int8, c_ssize_t, c_uint, c_void_p

BEGIN, UPDATE, END = 37, 38, 39  # GdkEventType
FINISHED = ctypes.CFUNCTYPE(None, c_void_p, c_void_p, c_void_p)


class Touch(ctypes.Structure):
    """GdkEventTouch"""

    _fields_ = (
        *[("type", c_int), ("window", c_void_p), ("send_event", c_int8), ("time", c_uint)],
        *[("x", c_double), ("y", c_double), ("axes", c_void_p), ("state", c_uint)],
        *[("sequence", c_void_p), ("emulating_pointer", c_int), ("device", c_void_p)],
        *[("x_root", c_double), ("y_root", c_double)],
    )


class Touchscreen:
    def __init__(self, address, width, height):
        os.environ["GTK_TEST_TOUCHSCREEN"] = "1"
        self.library = ctypes.CDLL("libwebkit2gtk-4.1.so.0")
        self.call("gtk_init", None, None)
        window, self.view = self.call("gtk_window_new", 0), self.call("webkit_web_view_new")
        self.call("gtk_window_set_default_size", window, width, height)
        self.call("gtk_container_add", window, self.view)
        self.call("gtk_widget_show_all", window)
        self.call("webkit_web_view_load_uri", self.view, address.encode())
        self.touches = 0

    def call(self, name, *arguments):
        function = getattr(self.library, name)
        function.restype = c_void_p
        return c_void_p(function(*arguments))

    def wait(self, seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self.call("g_main_context_iteration", None, 0)
            time.sleep(0.0005)

    def evaluate(self, expression):
        """None if it throws."""
        answers = []

        @FINISHED
        def finished(_view, result, _data):
            finish = "webkit_web_view_evaluate_javascript_finish"
            value = self.call(finish, self.view, c_void_p(result), None)
            answers.append(value and c_char_p(self.call("jsc_value_to_json", value, 0).value).value)

        script = expression.encode(), c_ssize_t(-1), None, None, None
        self.call("webkit_web_view_evaluate_javascript", self.view, *script, finished, None)
        while not answers:
            self.wait(0.005)
        return json.loads(answers[0] or "null")

    def drag(self, points):
        self.touches += 1
        seat = self.call("gdk_display_get_default_seat", self.call("gdk_display_get_default"))
        kinds = [BEGIN, *[UPDATE] * (len(points) - 1), END]
        for kind, (x, y) in zip(kinds, [*points, points[-1]], strict=True):
            if kind == END and len(points) > 1:
                self.wait(0.3)  # or it would be a fling
            event = self.call("gdk_event_new", kind)
            touch = Touch.from_address(event.value)
            touch.window = self.call("g_object_ref", self.call("gtk_widget_get_window", self.view))
            touch.time, touch.sequence = int(time.monotonic() * 1000) % 2**32, self.touches
            touch.x, touch.y, touch.x_root, touch.y_root = x, y, x, y
            for setter in ("gdk_event_set_device", "gdk_event_set_source_device"):
                self.call(setter, event, self.call("gdk_seat_get_pointer", seat))
            self.call("gtk_main_do_event", event)
            self.call("gdk_event_free", event)
            self.wait(0.03)
        self.wait(0.5)
