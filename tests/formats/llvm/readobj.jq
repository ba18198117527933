# What `llvm-readobj --stackmap` prints (read with -Rn), as the functions of `dump --json` should
# be. $arch names the registers. Lines and names are left out, as that tool gives neither.
def name:
  tonumber as $n
  | if $arch == "x86_64" then
      if $n < 8 then ["rax", "rdx", "rcx", "rbx", "rsi", "rdi", "rbp", "rsp"][$n]
      elif $n < 16 then "r\($n)" else "xmm\($n - 17)" end
    elif $n < 31 then "x\($n)" elif $n == 31 then "sp" else "d\($n - 64)" end;

# The pool's constants are printed unsigned, and jq has only doubles: subtract 2^64 in two halves.
def signed64:
  if length < 20 then tonumber
  else ((.[:10] | tonumber) - 1844674407) * 1e10 + ((.[10:] | tonumber) - 3709551616) end;

def location:
  (capture("Register R#(?<r>\\d+)") | {register: (.r | name)})
    // (capture("(?<kind>Direct|Indirect) \\[?R#(?<r>\\d+) \\+ (?<n>-?\\d+)")
        | {base: (.r | name), offset: (.n | tonumber)}
          + if .kind == "Direct" then {direct: true} else {} end)
    // (capture("Constant (?<n>\\d+)").n | tonumber
        | {constant: (if . >= 2147483648 then . - 4294967296 else . end)})
    // {constant: (capture("\\((?<n>\\d+)\\)").n | signed64)};

def sized: . as $text | location + {size: ($text | capture("size: (?<n>\\d+)").n | tonumber)};
def lanes: range(.size / 8) as $lane | del(.size) | if $lane > 0 then .offset += 8 * $lane else . end;
def distinct: reduce .[] as $one ([]; if any(. == $one) then . else . + [$one] end);

def statepoint:
  (3 + .[2].constant) as $first
  | [range($first; length; 2) as $i | .[$i:$i + 2]] as $pairs
  | {flags: (.[1].constant | select(. != 0) // null), deopt: .[3:$first],
     roots: ([$pairs[][0] | lanes] | distinct),
     derived: [$pairs[] | select(length == 2 and .[0] != .[1]) | map(del(.size))
               | {location: .[1], base: .[0]}]};

# The test programs keep statepoints and plain records in separate files.
def row:
  {offset, id, live_outs}
  + if $kind == "statepoint" then .locations | statepoint else {locations} end
  | with_entries(select(.value != [] and .value != null));

reduce inputs as $line ({functions: [], records: []};
  if $line | test("Function address") then
    .functions += [$line | capture("stack size: (?<size>\\d+), .* count: (?<count>\\d+)")]
  elif $line | test("Record ID") then
    .records += [$line | capture("ID: (?<id>\\d+), .* offset: (?<offset>\\d+)")
      | {id: (if .id == "18446744073709551615" then "0xffffffffffffffff" else .id | tonumber end),
         offset: (.offset | tonumber), locations: []}]
  elif $line | test("^ +#\\d+: [A-Z]") then
    .records[-1].locations += [$line | sized]
  elif $line | test("live-outs") then
    .records[-1].live_outs = [$line | scan("R#(\\d+) \\((\\d+)-bytes")
      | {register: (.[0] | name), size: (.[1] | tonumber)}]
  else . end)
| .records as $records
| foreach .functions[] as $function (0; . + ($function.count | tonumber);
    {frame_size: ($function.size | if length == 20 then null else tonumber end),
     safepoints: ($records[. - ($function.count | tonumber):.] | map(row))})
