"""The question bank.

Every process of Parcha imports this package before any library that reports to its maker, so the switches are here.
"""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime reads it once, when it is imported
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
