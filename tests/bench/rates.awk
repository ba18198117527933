# From the lines of verify.sh's catch_rates, a table of the files, and one of each kind of map.

function kind_of(is) {
    if (is["format"] != "cangjie")
        return is["format"]
    return is["old"] + 0 || is["arch"] != "x86_64" ? "other" : "cangjie"
}

# A file's rate counts by its rows.
function add(name, is,    i, key, rate) {
    for (i = 1; i <= 5; i++)
        sum[name, counts[i]] += is[counts[i]]
    for (i = 1; i <= 3; i++) {
        key = changes[i]
        if (split(is[key], rate, "/") == 2) {
            sum[name, key] += is["rows"]
            sum[name, key, 1] += rate[1] * is["rows"]
            sum[name, key, 2] += rate[2] * is["rows"]
        }
    }
}

function share(name, key, which) {
    return sprintf("%.1f", sum[name, key, which] / sum[name, key])
}

function cell(name, key) {
    if (!sum[name, key])
        return "–"
    return share(name, key, 2) (share(name, key, 1) == share(name, key, 2) ? "" : " (" share(name, key, 1) ")")
}

function cells(name) {
    return sprintf("%d of %d | %d | %s | %s | %s | %d, %d", sum[name, "analysed"], sum[name, "functions"],
        sum[name, "rows"], cell(name, "drop"), cell(name, "add"), cell(name, "frame"),
        sum[name, "errors"], sum[name, "warnings"])
}

function reaches(name, key, target) {
    return !sum[name, key] || share(name, key, 2) + 0 >= target
}

BEGIN {
    split("functions analysed rows errors warnings", counts, " ")
    split("drop add frame", changes, " ")
    kind_count = split("cangjie:85:95:Cangjie 1.x, x86-64;other:70:90:Cangjie 0.x, and AArch64;" \
        "ocaml:82:70:OCaml;llvm:80:90:LLVM statepoints;go:55:50:Go, outside package `runtime`", kinds, ";")
    titles = "Functions analysed | Rows | Root dropped | Slot added | Frame changed | Untouched: errors, warnings"
    printf "\n| File | %s |\n|---|---|---|---|---|---|---|\n", titles
}

{
    split("", is)
    for (i = 1; i <= NF; i++)
        is[substr($i, 1, index($i, "=") - 1)] = substr($i, index($i, "=") + 1)
    add(NR, is)
    add(kind_of(is), is)
    printf "| `%s` | %s |\n", is["name"], cells(NR)
}

END {
    printf "\n| Maps | %s | Targets | Met |\n|---|---|---|---|---|---|---|---|---|\n", titles
    for (i = 1; i <= kind_count; i++) {
        split(kinds[i], about, ":")
        kind = about[1]
        if (!sum[kind, "functions"])
            continue
        met = reaches(kind, "drop", about[2]) && reaches(kind, "add", about[3]) && reaches(kind, "frame", 100) &&
              !sum[kind, "errors"] && sum[kind, "warnings"] * 1000 < sum[kind, "rows"] &&
              sum[kind, "analysed"] >= 0.95 * sum[kind, "functions"]
        printf "| %s | %s | %d, %d | %s |\n", about[4], cells(kind), about[2], about[3], met ? "yes" : "**no**"
    }
    print "\nA rate is the per cent that gave a finding; in brackets, those that gave an error."
}
