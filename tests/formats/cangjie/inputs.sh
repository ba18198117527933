# shellcheck shell=bash
# For the conformance suite: the samples, as there is no compiler to install.
cp "$BUILD_DIR"/data/{mail,meter,shop}-*.elf inputs
