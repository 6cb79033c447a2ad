#!/bin/sh
# Installed as `java`, beside the peer's classes and a link to the JVM that they were built with.
here=$(dirname "$0")
if [ ! -x "$here/java.d/jvm" ]; then
    echo "java: the JVM is gone: run \`scripts/peers.sh java\` in heist's source folder" >&2
    exit 3
fi
exec "$here/java.d/jvm" -XX:+UseParallelGC -XX:+UseTransparentHugePages -XX:MaxRAMPercentage=75 \
    -XX:-UsePerfData -cp "$here/java.d" Peer "$@"
