#!/usr/bin/env bash
# Gradescope runs this once, to build the image. The zip holds a Plyhall wheel beside this file.
set -euo pipefail
apt-get install -y python3 python3-venv
python3 -m venv /opt/plyhall
/opt/plyhall/bin/pip install /autograder/source/plyhall-*.whl
