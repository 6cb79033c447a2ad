#!/usr/bin/env bash
# scripts/slurm-cluster.sh COMMAND... runs a command beside a Slurm cluster of its own, made of
# Debian's packages: nodes n1 and n2 with 1 CPU each in the partition `p`, and the unlike node n3,
# with 2, in `wide`. The partition `forced` shares n1 between jobs. Arrays have at most 3 tasks.
#
# It all lives in new network and process namespaces, so it reaches nothing outside, and no daemon
# or job outlives the command. This needs root.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
PATH=$PATH:/usr/sbin:/sbin

# The packages would start their system services, now and at each boot.
install_slurm() {
    local missing policy=/usr/sbin/policy-rc.d own_policy='' service
    have dpkg-query || return 0
    missing=$(missing_packages slurm-wlm slurmd slurmctld munge iproute2)
    [[ $missing ]] || return 0
    if [[ ! -e $policy ]]; then
        own_policy=$policy
        printf '#!/bin/sh\nexit 101\n' >"$policy"
        chmod +x "$policy"
    fi
    (
        trap 'rm -f "$own_policy"' EXIT
        need_packages slurm-wlm munge iproute2
    )
    for service in slurmd slurmctld munge; do
        if grep -qxF "$service" <<<"$missing"; then
            update-rc.d "$service" disable # for systemd too
        fi
    done
}

write_configuration() {
    cat <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=16817
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$1/munge.sock,cred_expire=5
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
SlurmdParameters=config_overrides
MaxArraySize=3
StateSaveLocation=$1/state
SlurmdSpoolDir=$1/spool-%n
SlurmctldPidFile=$1/slurmctld.pid
SlurmdPidFile=$1/slurmd-%n.pid
SlurmctldLogFile=$1/slurmctld.log
SlurmdLogFile=$1/slurmd-%n.log
NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=16818 CPUs=1
NodeName=n2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=16819 CPUs=1
NodeName=n3 NodeHostname=localhost NodeAddr=127.0.0.1 Port=16820 CPUs=2
PartitionName=p Nodes=n1,n2 Default=YES State=UP
PartitionName=wide Nodes=n3 State=UP
PartitionName=forced Nodes=n1 State=UP OverSubscribe=FORCE:2
END
}

nodes_are_idle() {
    [[ $(sinfo --noheader --format=%T 2>/dev/null | sort -u) == idle ]]
}

# start_cluster DIR
start_cluster() {
    ip link set lo up
    ip addr add 127.0.0.2/8 dev lo # without a second address, getaddrinfo finds no IPv4
    export SLURM_CONF=$1/slurm.conf
    write_configuration "$1" >"$SLURM_CONF"
    mkdir "$1/state"
    (umask 077 && head -c 128 /dev/urandom >"$1/munge.key")
    munged --force --socket="$1/munge.sock" --key-file="$1/munge.key" --pid-file="$1/munge.pid" \
        --log-file="$1/munge.log" --seed-file="$1/munge.seed"
    slurmctld
    for node in n1 n2 n3; do
        slurmd -N "$node"
    done
    local deadline=$((SECONDS + 90))
    until nodes_are_idle; do
        ((SECONDS < deadline)) || die "the cluster did not come up: $(tail "$1"/*.log)"
        sleep 0.2
    done
}

if [[ ${1:-} == --inside ]]; then
    start_cluster "$2"
    "${@:3}"
    exit
fi

(($#)) || die "usage: scripts/slurm-cluster.sh COMMAND..."
[[ $(id -u) == 0 ]] || skip "a Slurm cluster needs root"
isolated=(unshare --net --pid --mount-proc --kill-child)
"${isolated[@]}" true || skip "namespaces cannot be made here"
install_slurm
have slurmctld || skip "Slurm is not installed"

folder=$(mktemp -d /tmp/heist-slurm.XXXXXX) # short, since it holds sockets
trap 'rm -rf "$folder"' EXIT
chmod 755 "$folder"
"${isolated[@]}" "${BASH_SOURCE[0]}" --inside "$folder" "$@"
