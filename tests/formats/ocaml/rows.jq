# The rows of `dump --json`, written as frames.awk writes them.
def spaced: map(" \(.)") | join("");
.functions[] | . as $function | .safepoints[]
| "\($function.name) \(.offset) \(.frame_size // $function.frame_size)"
  + (.roots | map(.register // "\(.base)+\(.offset)") | spaced)
  + ";\(.allocations // [] | spaced);\(.debug // [] | spaced)"
