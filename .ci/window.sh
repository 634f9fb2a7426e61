# Sourced by the scripts that drive the real window. It starts a private X server, and gives the game empty folders.
# The game's debug log says what it is doing, and the scripts wait on that instead of on the clock.

binary=$(realpath "${1:?usage: $0 BINARY}")
scratch=$(mktemp -d)
log="$scratch/log"
game=""

Xvfb -displayfd 3 -screen 0 1280x720x24 3>"$scratch/display" >/dev/null 2>&1 &
server=$!
trap 'kill $game $server 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
for _ in $(seq 300); do [ -s "$scratch/display" ] || sleep 0.1; done

DISPLAY=":$(cat "$scratch/display")"
export DISPLAY HOME="$scratch" XDG_RUNTIME_DIR="$scratch" RUST_LOG=error,beaconfall=debug NO_COLOR=1
unset WAYLAND_DISPLAY DBUS_SESSION_BUS_ADDRESS XDG_CONFIG_HOME XDG_DATA_HOME

fail() {
    echo "FAILED: $1" >&2
    tail -n 30 "$log" >&2
    exit 1
}

# Waits for a log line that comes after the last one waited for.
expect() {
    local found
    for _ in $(seq 1200); do
        found=$(awk -v after="$seen" -v wanted="$1" 'NR > after && $0 ~ wanted { print NR; exit }' "$log")
        if [ -n "$found" ]; then
            seen=$found
            sleep 0.5
            return
        fi
        kill -0 "$game" 2>/dev/null || break
        sleep 0.1
    done
    fail "the log never said: $1"
}

start() {
    : >"$log"
    # With no PATH it finds no dialog program, and asks for paths itself.
    (cd "$scratch" && PATH=/none exec "$binary" "$@") >"$log" 2>&1 &
    game=$! seen=0
    window=$(timeout 120 xdotool search --sync --onlyvisible --name Beaconfall) || fail "no window opened"
    xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
    # This first report comes once the shaders are compiled and frames are flowing.
    expect "frames a second"
}

quit() {
    xdotool key ctrl+q
    wait "$game" || fail "the game did not exit cleanly"
    game=""
}

press() {
    for key in "$@"; do
        xdotool key "$key"
        sleep 0.3
    done
}

click() {
    xdotool mousemove "$1" "$2" sleep 0.3 click 1 sleep 0.3
}
