#!/bin/sh
# Installed as `java`, beside the peer's classes and a link to the JVM that they were built with.
here=$(dirname "$0")
if [ ! -x "$here/java.d/jvm" ]; then
    echo "java: the JVM is gone: run \`scripts/peers.sh java\` in heist's source folder" >&2
    exit 3
fi

# Forked tasks die young, and a small nursery stays in the cache. Waiting threads live long, and
# do better with the JVM's own large one.
nursery=
case ${1:-} in
fib | nqueens | skynet | range-sum | topk)
    for word; do
        case $word in
        threads=*[!0-9]*) ;;
        threads=[1-9] | threads=[1-9]? | threads=[1-9]??) nursery=-Xmn$((8 * ${word#*=} + 8))m ;;
        esac
    done
    ;;
esac

exec "$here/java.d/jvm" -XX:+UseParallelGC -XX:+UseTransparentHugePages -XX:MaxRAMPercentage=75 \
    -XX:-UsePerfData ${nursery:+"$nursery"} -cp "$here/java.d" Peer "$@"
