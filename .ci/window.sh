# shellcheck shell=bash
# Sourced by the scripts that drive the real window. It starts a private X server with a window manager, and gives the
# game empty folders. The game's debug log says what it is doing, and the scripts wait on that instead of on the clock.

binary=$(realpath "${1:?usage: $0 BINARY}")
scratch=$(mktemp -d)
log="$scratch/log"
game="" server="" manager="" sound_server=""
trap 'kill $game $manager $server $sound_server 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT

export HOME="$scratch" XDG_RUNTIME_DIR="$scratch" RUST_LOG=error,beaconfall=debug NO_COLOR=1
unset WAYLAND_DISPLAY PULSE_SERVER PULSE_RUNTIME_PATH DBUS_SESSION_BUS_ADDRESS XDG_CONFIG_HOME XDG_DATA_HOME

# Starts a desktop of some size, in place of any earlier one.
desktop() {
    if [ -n "$server" ]; then
        kill "$manager" "$server"
        wait "$manager" "$server" || true
    fi
    : >"$scratch/display"
    Xvfb -displayfd 3 -noreset -screen 0 "$1x24" 3>"$scratch/display" >/dev/null 2>&1 &
    server=$!
    for _ in $(seq 300); do [ -s "$scratch/display" ] || sleep 0.1; done
    DISPLAY=":$(cat "$scratch/display")"
    export DISPLAY
    openbox >/dev/null 2>&1 &
    manager=$!
    for _ in $(seq 300); do wmctrl -m >/dev/null 2>&1 && break || sleep 0.1; done
}

# Starts a sound server that has its socket in the scratch folder and plays to no device.
start_sound_server() {
    pulseaudio -n --daemonize=no --exit-idle-time=-1 -L "module-null-sink sink_name=room norewinds=1" \
        -L "module-native-protocol-unix auth-anonymous=1 socket=$scratch/pulse/native" >/dev/null 2>&1 &
    sound_server=$!
}

stop_sound_server() {
    kill "$sound_server"
    wait "$sound_server" || true
    sound_server=""
}

# Records for some seconds, and prints the loudest sample in thousandths of full scale.
loudest_in() {
    timeout "$1" parec --server "unix:$scratch/pulse/native" --device room.monitor --latency-msec 50 \
        --format s16le --rate 32000 --channels 2 >"$scratch/heard.raw" || true
    [ -s "$scratch/heard.raw" ] || fail "nothing was recorded"
    sox -t s16 -r 32000 -c 2 "$scratch/heard.raw" -n stat 2>&1 | awk '/Maximum amplitude/ { print int(1000 * $3) }'
}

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

# Gives the Life scene a kept board that stands still: a pulsar on a grid of 20.
keep_pulsar() {
    install -D -m 644 "$(dirname "${BASH_SOURCE[0]}")/../tests/samples/board-v2-pulsar.json" \
        "$scratch/.local/share/beaconfall/board.json"
}

# Opens the menu, and presses the button that is some Tabs on from its first.
from_menu() {
    press Escape
    expect "under Menu"
    for _ in $(seq "$1"); do press Tab; done
    press Return
}

start() {
    : >"$log"
    # With nothing on its PATH the game finds no dialog program, so it asks for paths on a card of its own.
    (cd "$scratch" && PATH="${dialog_programs:-/none}" exec "$binary" "$@") >"$log" 2>&1 &
    game=$! seen=0
    window=$(timeout 120 xdotool search --sync --onlyvisible --name Beaconfall) || fail "no window opened"
    xdotool windowactivate --sync "$window"
    # The game first logs its frame rate once the shaders are compiled and frames are being drawn.
    expect "frames a second"
}

# Returns the game's exit status.
await_exit() {
    local status=0
    timeout 60 tail --pid="$game" --sleep-interval=0.1 -f /dev/null || fail "the game did not end"
    wait "$game" || status=$?
    game=""
    return "$status"
}

quit() {
    xdotool key ctrl+q
    await_exit || fail "the game did not exit cleanly"
}

close_button() {
    wmctrl -i -c "$window"
    await_exit || fail "the close button did not end the game cleanly"
}

terminate() {
    kill -TERM "$game"
    await_exit || true
}

# Answers the card that stands in for a file dialog.
save_as() {
    expect "under TypedPath"
    press ctrl+a
    xdotool type "$1"
    press Return
}

press() {
    for key in "$@"; do
        xdotool key "$key"
        sleep 0.3
    done
}

click() {
    xdotool mousemove --window "$window" "$1" "$2" sleep 0.3 click 1 sleep 0.3
}

desktop 1440x900
