#!/usr/bin/env bash
# Records some rounds in the arcade as a GIF, from a screen that no one sees.
# Usage: record.sh PUZZLEHAND GIF
set -euo pipefail

width=1000
height=800
# Of the browser's own bars, which are cut off.
bars=144

if [ -z "${HAS_OWN_SCREEN:-}" ]; then
    HAS_OWN_SCREEN=1 exec xvfb-run --auto-servernum --server-args "-screen 0 ${width}x${height}x24" "$0" "$@"
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PUZZLEHAND_DATA_DIR=$scratch XDG_CONFIG_HOME=$scratch PUZZLEHAND_LIVE=false PUZZLEHAND_ARCADE_DELAYS=0.4
export PUZZLEHAND_BROWSER_WINDOW_WIDTH=$width PUZZLEHAND_BROWSER_WINDOW_HEIGHT=$height
export PUZZLEHAND_GAMES_LOGIC_VARIANTS=4x4 PUZZLEHAND_GAMES_CIRCUITS_VARIANTS=7x7 PUZZLEHAND_GAMES_NUMBERLINKS_VARIANTS=8x8

ffmpeg -nostdin -loglevel error -f x11grab -draw_mouse 0 -framerate 12 -video_size "${width}x${height}" -i "$DISPLAY" \
    -c:v libx264rgb -preset ultrafast -qp 0 "$scratch/all.mkv" &
recorder=$!
status=0
"$1" play numberlinks sudoku circuits wordle logic --scheduled --headed --seed 1 || status=$?
kill -TERM "$recorder"
wait "$recorder" || true
[ "$status" = 0 ]

# Frames that are blank or show nothing new are left out.
frames="crop=iw-20:ih-$bars-10:10:$bars+10,signalstats,metadata=select:key=lavfi.signalstats.YAVG:value=100:function=greater"
frames+=",metadata=select:key=lavfi.signalstats.YMIN:value=100:function=less,mpdecimate,setpts=N/8/TB,scale=720:-1:flags=lanczos"
ffmpeg -nostdin -loglevel error -y -i "$scratch/all.mkv" -r 8 \
    -vf "$frames,split[all][again];[all]palettegen=64[colours];[again][colours]paletteuse=dither=none" "$2"
