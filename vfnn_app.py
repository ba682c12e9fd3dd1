"""``import vfnn_app`` in a clone that is not installed. A wheel gives ``components`` that name."""

import sys

import components

sys.modules[__name__] = components
