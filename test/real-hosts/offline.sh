#!/bin/sh
# Runs a command in a new network namespace that has only loopback. It fails where none can be made.
set -eu
[ "$(id -u)" = 0 ] || as_root=--map-root-user
exec unshare ${as_root:-} --net sh -c 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"' sh "$@"
