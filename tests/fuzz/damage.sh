#!/bin/bash
# The fuzzers' synthetic seeds, cut short at every byte and with each allocation failing in turn.
# The promises are in tests/fuzz; a sanitizer adds that nothing leaks or is read out of bounds.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
export FUZZ_SEEDS=$PWD/seeds FUZZ_SAMPLES=$BUILD_DIR/data
check "the seeds are made" "$SOURCE_DIR/tests/fuzz/seeds" seeds

# survives cut|no-memory TARGET [PATTERN]: on the seeds that match. DAMAGE_ALL takes them all.
survives() {
    local seeds pattern=${3-*}
    [[ ! ${DAMAGE_ALL-} ]] || pattern='*'
    mapfile -t seeds < <(compgen -G "seeds/$2/$pattern")
    check "$1 $2" "$BUILD_DIR/tests/fuzz/damage" "$1" "$2" "${seeds[@]}"
}

shopt -s extglob
for target in map go ocaml demangler query filter value spirv; do survives cut $target; done
survives cut cangjie '!(apple|built)'
survives cut llvm '!(universal)'
survives cut package '*.@(hap|har)'
survives cut spec 'meter*'
survives cut lesson short
survives cut verify x86_64-copy_pairs.o
survives cut edits short

for target in go ocaml query filter value spirv; do survives no-memory $target; done
survives no-memory map vector-2
survives no-memory cangjie '@(gnu.a|library|pe|macho)'
survives no-memory llvm '@(linked|packed-copies)'
survives no-memory package nested.app
survives no-memory spec 'lookup*'
survives no-memory commands llvm
survives no-memory lesson short
survives no-memory verify aarch64-run_all.o
survives no-memory edits short
survives no-memory keys 'line-@(6|11|12)'
finish
