# shellcheck shell=bash
# The benchmark's section on `verify`: how many planted faults it catches, and how long it takes.
# shellcheck disable=SC2154 # run.sh sets the variables

# Builds the tests' programs, and sets $files.
own_programs() {
    needs opt-19 llc-19 ld.lld ocamlopt go
    mkdir "$scratch/programs"
    (
        export SOURCE_DIR=$here/../.. BUILD_DIR=${smview%/*}
        cd "$scratch/programs" || exit
        # shellcheck source=tests/verify/programs.sh
        source "$SOURCE_DIR/tests/verify/programs.sh"
        "$smview" build "$SOURCE_DIR/data/shop-x86_64.json" -o synthetic-shop
        "$smview" build "$SOURCE_DIR/data/mail-aarch64.json" -o synthetic-mail
        ocaml_programs
        llvm_programs
        go_programs
        go_library_programs
    )
    files=("$scratch"/programs/{synthetic-*,ocaml-cart,llvm-*.so,wharf-*})
}

# catch_rates FILE: the line of ./catch, after the file's name and whether it is from Cangjie 0.x.
catch_rates() {
    local old
    old=$("$smview" dump -f '#0' "$1" | grep -c '^ *generation  *0' || true)
    echo "name=${1##*/} old=$old $(./catch "$1")"
}

# Findings are no failure here.
run_verify() {
    "$smview" verify "$1" || (($? == 1))
}

bench_verify() {
    local file files=("${real_files[@]}" ${BENCH_PROGRAM:+"$program"})
    needs llvm-objdump
    ((${#files[@]})) || own_programs
    for file in "${files[@]}"; do
        catch_rates "$file" | tee -a "$scratch/caught" >&2
        race 5 elapsed run_verify "$file" vs elapsed llvm-objdump -d "$file"
        result "\`${file##*/}\`" "$one / $other / 3" '%.0f ms against %.0f: %.2f×' \
            "$one / 1e3, $other / 1e3, $one / $other"
    done
    row "\`verify\`" "3× the time of \`llvm-objdump -d\`"
    awk -f "$here/rates.awk" "$scratch/caught" >"$scratch/rates"
}
