#!/usr/bin/env bash
# Runs the Dockerfile's last stage without a container engine: scripts/try-image.sh BINARY
#
# A debootstrap root stands in for the base image, and BINARY for the build stage. The rest is read
# from the Dockerfile. It passes if the command gets healthy, wins a round and stops cleanly on
# SIGTERM. The root is kept in target/image until the steps that made it change.
set -euo pipefail

# Docker's default.
export PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin

script=$(realpath "$0")
repo=${script%/scripts/*}
work=$repo/target/image
root=$work/root
log=$work/log

# In seconds. The second is below stop_grace_period in docker-compose.yml.
start_deadline=120
stop_deadline=15

# What this starts is process 1: it reaps orphans as `init: true` does, and all ends when it does.
isolated=(unshare --mount --pid --ipc --fork --kill-child --mount-proc)

fail() {
    echo "try-image: $1" >&2
    exit 1
}

fail_with_log() {
    tail -n 20 "$log" >&2
    fail "failed. The lines above end $log"
}

# The last stage's instructions, one on each line.
last_stage() {
    awk '/^[ \t]*(#|$)/ { next }
         sub(/\\$/, "") { line = line $0; next }
         { line = line $0; if (line ~ /^FROM /) stage = ""; stage = stage line "\n"; line = "" }
         END { printf "%s", stage }' "$repo/Dockerfile"
}

# read_json ARRAY JSON
read_json() {
    local words
    words=$(jq -er '.[]' <<<"$2") || fail "write this in the Dockerfile as a JSON list: $2"
    mapfile -t "$1" <<<"$words"
}

# Whatever it would not carry out as Docker does, it refuses.
read_dockerfile() {
    local instruction rest words
    steps=() variables=() entrypoint=() command=() health=()
    suite='' destination='' user='' workdir=/ port=''
    while read -r instruction rest; do
        case "$instruction $rest" in
        "FROM debian:"*) suite=${rest#debian:} suite=${suite%-slim} ;;
        # It only tells Docker when its cache is stale.
        "ADD "*/InRelease\ *) ;;
        "RUN "*)
            [ "$user$workdir${variables[*]}" = / ] || fail "RUN must come before ENV, USER and WORKDIR"
            steps+=("$rest")
            ;;
        "COPY --from=build "*/puzzlehand) destination=${rest##* } ;;
        "ENV "*)
            [[ $rest != *[\"\'\$\\]* ]] || fail "ENV must have no quotes or expansions: $rest"
            read -ra words <<<"$rest"
            variables+=("${words[@]}")
            ;;
        "USER "[0-9]*:[0-9]*) user=$rest ;;
        "WORKDIR /"*) workdir=$rest ;;
        "EXPOSE "*) port=$rest ;;
        "HEALTHCHECK "*) read_json health "${rest#*CMD }" ;;
        "ENTRYPOINT "*) read_json entrypoint "$rest" ;;
        "CMD "*) read_json command "$rest" ;;
        *) fail "cannot follow this line of the Dockerfile: $instruction $rest" ;;
        esac
    done < <(last_stage)
    [[ $suite && $destination && $user && $port && ${health[*]} ]] ||
        fail "the last stage needs FROM, COPY, USER, EXPOSE and HEALTHCHECK"
    [ "${user%:*}" != 0 ] || fail "the image runs as root"
}

# This machine's apt sources for the suite, its updates and its security fixes, in that order.
debian_sources() {
    # shellcheck disable=SC2016 # These are apt's fields.
    apt-get indextargets --format '$(ORIGIN) $(CODENAME) $(REPO_URI)' 'Identifier: Packages' |
        awk -v suite="$suite" '$1 == "Debian" && $2 ~ "^" suite "(-updates|-security)?$" { print "deb", $3, $2, "main" }' |
        LC_ALL=C sort -u -k3,3
}

# What a container engine mounts. It goes when the mount namespace does.
mount_system() {
    local device
    mount -t proc proc "$1/proc"
    mount -t sysfs -o ro sysfs "$1/sys"
    mount -t tmpfs -o mode=755 dev "$1/dev"
    for device in null zero full random urandom tty; do
        touch "$1/dev/$device"
        mount --bind "/dev/$device" "$1/dev/$device"
    done
    ln -s /proc/self/fd "$1/dev/fd"
    mkdir -m 1777 "$1/dev/shm"
}

make_root() {
    local sources mirror step
    sources=$(debian_sources)
    # With no such source, debootstrap uses its own default.
    mirror=$(awk -v suite="$suite" '$3 == suite { print $2 }' <<<"$sources")
    debootstrap --variant=minbase "$suite" "$root" ${mirror:+"$mirror"}
    if [ -n "$mirror" ]; then echo "$sources" >"$root/etc/apt/sources.list"; fi
    # Like the base image, start no services.
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d"
    cp /etc/hosts "$root/etc/hosts"
    mount_system "$root"
    for step in "${steps[@]}"; do
        env -i PATH="$PATH" HOME=/root ${http_proxy:+"http_proxy=$http_proxy"} chroot "$root" /bin/sh -c "$step"
    done
}

running() {
    kill -0 "$pid" 2>/dev/null
}

stopped() {
    ! running
}

healthy() {
    running || fail "the command ended by itself"
    timeout 10 "${contained[@]}" "${health[@]}" 2>>"$log"
}

has_won() {
    running || fail "the command ended by itself"
    curl --fail --silent --max-time 10 --noproxy '*' "http://127.0.0.1:$port/api/stats" |
        jq -en 'any(input[]; .target == "arcade" and .won > 0)' 2>>"$log"
}

nothing_left() {
    ! grep -qsP "^Uid:\t${user%:*}\t" /proc/[0-9]*/status
}

# await SECONDS WHAT CHECK
await() {
    local began=$SECONDS
    until "$3" >/dev/null; do
        ((SECONDS - began < $1)) || fail "not within $1 s: $2"
        sleep 0.5
    done
    echo "ok: $2 ($((SECONDS - began)) s)"
}

# Writes go to memory, so each run starts from the image as it was built.
run_image() {
    local layer=$work/layer top=$work/layer/top home status=0
    mkdir -p "$layer"
    mount -t tmpfs layer "$layer"
    mkdir "$layer/upper" "$layer/work" "$top"
    mount -t overlay -o "lowerdir=$root,upperdir=$layer/upper,workdir=$layer/work" overlay "$top"
    mount_system "$top"
    install -m 755 "$1" "$top$destination"
    echo '127.0.0.1 localhost' >"$top/etc/hosts"
    ip link set lo up

    home=$(awk -F: -v id="${user%:*}" '$3 == id { print $6 }' "$top/etc/passwd")
    contained=(
        env -i PATH="$PATH" HOME="${home:-/}" "${variables[@]}" chroot "$top"
        setpriv --reuid "${user%:*}" --regid "${user#*:}" --clear-groups --inh-caps=-all --bounding-set=-all --no-new-privs
        env --chdir="$workdir"
    )
    "${contained[@]}" "${entrypoint[@]}" "${command[@]}" >>"$log" 2>&1 &
    pid=$!

    await "$start_deadline" "the health check passes" healthy
    await "$start_deadline" "a round is won" has_won
    kill -TERM "$pid"
    await "$stop_deadline" "it stops on SIGTERM" stopped
    wait "$pid" || status=$?
    [ "$status" = 0 ] || fail "it exited with $status"
    await 3 "it exited with 0 and left no process" nothing_left
    if grep 'names no setting' "$log" >&2; then fail "the Dockerfile sets a variable that is not a setting"; fi
}

if [ "${1-}" = --inside ]; then
    trap 'exit 1' INT TERM
    read_dockerfile
    "${@:2}"
    exit
fi

[[ $# = 1 && -f $1 ]] || fail "usage: $0 BINARY"
[ "$(id -u)" = 0 ] || exec sudo "$script" "$1"
umask 022
read_dockerfile
# The root has setuid programs, and its sources may name a private mirror.
install -d -m 700 "$work"
exec 9>"$work/lock"
flock --nonblock 9 || fail "another run is using $work"

recipe=$(printf '%s\n' "$suite" "${steps[@]}")
if [ "$recipe" != "$(cat "$work/recipe" 2>/dev/null)" ]; then
    echo "Making a Debian $suite root in $root, which takes a few minutes"
    rm -rf --one-file-system "$root" "$work/recipe"
    "${isolated[@]}" "$script" --inside make_root >"$log" 2>&1 || fail_with_log
    echo "$recipe" >"$work/recipe"
fi

echo "Running \`${entrypoint[*]} ${command[*]}\` as $user, with no capabilities and no network but loopback"
: >"$log"
"${isolated[@]}" --net "$script" --inside run_image "$1" || fail_with_log
echo "Its output is in $log"
