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

# catch_rates FILE: a row of the table. The targets are for a dropped root and an added slot.
catch_rates() {
    local old
    old=$("$smview" dump -f '#0' "$1" | grep -c '^ *generation  *0' || true)
    ./catch "$1" | awk -v name="${1##*/}" -v old="$old" '
        function cell(key, target,    rate) {
            if (!(key in is))
                return "–"
            split(is[key], rate, "/")
            met = met && rate[2] >= target
            return rate[1] (rate[2] == rate[1] ? "" : " (" rate[2] ")") ", target " target
        }
        {
            for (i = 1; i <= NF; i++)
                is[substr($i, 1, index($i, "=") - 1)] = substr($i, index($i, "=") + 1)
            kind = is["format"]
            if (kind == "cangjie" && (old || is["arch"] != "x86_64"))
                kind = "other"
            targets["cangjie"] = "85 95"
            targets["other"] = "70 90"
            targets["ocaml"] = "82 70"
            targets["llvm"] = "80 90"
            targets["go"] = "55 50"
            split(targets[kind], target, " ")
            met = !+is["errors"] && is["analysed"] >= 0.95 * is["functions"] &&
                  (kind != "go" || is["warnings"] * 1000 < +is["rows"])
            rates = cell("drop", +target[1]) " | " cell("add", +target[2]) " | " cell("frame", 100)
            printf "| `%s` | %s%s, %s | %d of %d | %d | %s | %d (%d) | %s |\n", name, is["format"],
                old ? " 0.x" : "", is["arch"], is["analysed"], is["functions"], is["rows"], rates,
                is["errors"], is["warnings"], met ? "yes" : "**no**"
        }'
}

# Findings are no failure here.
run_verify() {
    "$smview" verify "$1" || (($? == 1))
}

bench_verify() {
    local file files=("${real_files[@]}" ${BENCH_PROGRAM:+"$program"})
    needs llvm-objdump
    ((${#files[@]})) || own_programs
    cat >"$scratch/rates" <<'END'

| File | Maps | Functions analysed | Rows | Root dropped | Slot added | Frame changed | Untouched: errors (warnings) | Met |
|---|---|---|---|---|---|---|---|---|
END
    for file in "${files[@]}"; do
        catch_rates "$file" | tee -a "$scratch/rates" >&2
        race 5 elapsed run_verify "$file" vs elapsed llvm-objdump -d "$file"
        result "\`${file##*/}\`" "$one / $other / 3" '%.0f ms against %.0f: %.2f×' \
            "$one / 1e3, $other / 1e3, $one / $other"
    done
    row "\`verify\`" "3× the time of \`llvm-objdump -d\`"
    printf '\n%s\n' 'A rate is the per cent caught as errors (as errors or warnings). The target is held to the latter.' >>"$scratch/rates"
}
