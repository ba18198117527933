# Joins a sample's "//:" lines with $labels, the output of nm, and $code, its .text in hex.

def unhex: ltrimstr("0x") | explode | reduce .[] as $c (0; . * 16 + $c - (if $c > 57 then 87 else 48 end));
def hex: if . < 16 then "0123456789abcdef"[.:. + 1] else (. / 16 | floor | hex) + (. % 16 | hex) end;

# The words after `key`, up to the next key.
def after($key):
    if index($key) then
        .[index($key) + 1:] | .[:map(IN("saved", "roots", "derived", "stack")) | index(true)]
    else [] end;

def location($base):
    if test("^-?[0-9]") then {base: $base, offset: tonumber} else {register: .} end;

def row($base; $offset): {
    offset: $offset,
    line: (if .[1] == "none" then null else .[1] | tonumber end),
    roots: (after("roots") | map(location($base))),
    derived: (after("derived") | map(split("<") | map(location($base)) | {location: .[0], base: .[1]})),
    stack_pointers: (after("stack") | map(location($base)))
};

def lines($indent): map("\n" + $indent + .) | "[" + join(",") + "]";
def members: tojson | .[1:-1];

([$labels | scan("([0-9a-f]+) t line\\.([0-9]+)") | {(.[1]): (.[0] | unhex)}] | add) as $addresses
| [[inputs] | to_entries[] | select(.value | startswith("//: "))
   | {words: (.value[4:] | split(" ")), at: $addresses[.key + 1 | tostring]}] as $notes
| $notes[0].words as [$_, $triple, $_, $origin, $_, $columns]
| ($triple | sub("(v7a)?-.*"; "")) as $arch
| {x86_64: "rbp", aarch64: "x29", arm: "r11"}[$arch] as $base
| def close($finish): if .open then
      (.open.at - ($origin | unhex)) as $start | ($finish - .open.at) as $size
      | .[.open.list] += [.open | del(.at, .list)
                          | .size = $size | .code = $code[2 * $start:2 * ($start + $size)]]
      | del(.open)
  else . end;
  reduce $notes[] as {words: $w, at: $at} ({};
      {at: $at, name: $w[1], address: ("0x" + ($at | hex))} as $routine
      | if $w[0] == "source" then .source = {directory: $w[1], file: $w[2]}
        elif $w[0] == "function" then .open = $routine + .source + {
            list: "functions",
            size: 0,
            frame_size: ($w | after("frame") | map(tonumber)[0]),
            saved: ($w | after("saved") | map(split("=") | {register: .[0], offset: (.[1] | tonumber)})),
            safepoints: []}
        elif $w[0] == "row" then .open.at as $start | .open.safepoints += [$w | row($base; $at - $start)]
        elif $w[0] == "symbol" then close($at) | .open = $routine + {list: "symbols"}
        else close($at) end)
| "{\({schema: 1, arch: $arch, container: "elf", stack_pointer_columns: ($columns == "6"),
       compiler: "synthetic"} | members),\n"
  + " \"functions\":\(.functions | map(
        "{\({name, directory, file, address, size} | members),\n"
        + "   \({frame_size, saved} | members),\n"
        + "   \"safepoints\":\(.safepoints | map(tojson) | lines("    ")),\n"
        + "   \({code} | members)}") | lines("  ")),\n"
  + " \"symbols\":\(.symbols | map(tojson) | lines("  "))}"
