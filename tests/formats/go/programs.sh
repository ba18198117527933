# shellcheck shell=bash
# Sourced by the Go tests, after tap.sh: builds tests/formats/go/program with the `go` that is first in PATH.
if ! command -v go >/dev/null; then
    echo '1..0 # SKIP go is not installed'
    exit 0
fi
export GOFLAGS=-mod=mod GOPROXY=off GOTOOLCHAIN=local GOENV=off GOWORK=off CGO_ENABLED=0
export GOCACHE=${SHARED_GOCACHE:-$BUILD_DIR/tests/go-cache} GOPATH=$PWD/gopath
cp -R "$SOURCE_DIR/tests/formats/go/program" depot
chmod -R u+w depot

# go_build OUTPUT OS ARCH [FLAG...]: leaves what the compiler says of the runtime and of the
# program in OUTPUT.listing. The flags are the same every time, so each target compiles once.
go_build() {
    (cd depot && GOOS=$2 GOARCH=$3 go build -buildvcs=false -trimpath -gcflags=runtime=-S \
        -gcflags='-S -live' "${@:4}" -o "../$1" .) >"$1.listing" 2>&1 && return
    tail -n 5 "$1.listing" | sed 's/^/# /'
    echo "Bail out! go cannot build for $2/$3"
    exit 1
}
