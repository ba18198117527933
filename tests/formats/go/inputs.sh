# shellcheck shell=bash
# For the conformance suite: the test program, with its runtime.
command -v go >/dev/null || exit 77
# shellcheck source=tests/formats/go/programs.sh
. "$SOURCE_DIR/tests/formats/go/programs.sh"
go_build amd64 linux amd64
go_build arm64 linux arm64
mv amd64 arm64 inputs
