# Functions for the scripts that try an installed Plyhall.

# Fails unless the command after the pattern prints it.
expect() {
    local output
    output=$("${@:2}")
    grep -q -- "$1" <<<"$output" || { echo "error: ${*:2} did not print $1, but: $output" >&2; exit 1; }
}

# Every search that has a vector kernel, and every file that is inside the binary.
plays() {
    expect '"plies":41' "$@" solve connect4:classic start --time 5 --json
    expect '"result":"win"' "$@" solve connect4:classic 4455 --no-book --json
    expect '"move":"[1-8]"' "$@" move connect4 4431 --player best:nodes=20000 --json
    expect '^[.wb]\{25\}' "$@" nkcohcoh 5 3 ......................... 1
    expect '^[1-4] [1-4] [NESW]' "$@" move lgame
    expect '"proved":true' "$@" move lgame --player alphabeta:depth=inf --time 100 --json
    for options in "" "--player dt20" "--rules classic" adversarial; do
        expect '"pieces":20' "$@" tetris computer simple $options --max-pieces 20 --json
    done
}
