#!/usr/bin/env bash
# with-slurm.sh COMMAND...: runs the command beside a private one-node Slurm cluster, and stops the
# cluster again. It lives in its own network and process namespaces, so it reaches nothing, meets no
# other Slurm on this machine and leaves no process behind. Making those needs root.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

if (($# == 0 || EUID != 0)); then
  echo "Usage, as root: scripts/with-slurm.sh COMMAND..." >&2
  exit 2
fi

if [[ -z ${PATHLAB_PRIVATE_SLURM:-} ]]; then
  install_missing iproute2 munge slurm-client slurmctld slurmd
  folder=$(mktemp -d)
  trap 'rm -rf -- "$folder"' EXIT
  PATHLAB_PRIVATE_SLURM=$folder unshare --net --pid --mount-proc --kill-child \
    bash "${BASH_SOURCE[0]}" "$@"
  exit
fi

folder=$PATHLAB_PRIVATE_SLURM
chmod 755 "$folder"
mkdir "$folder/state" "$folder/spool"
ip link set lo up
# Name look-ups fail on a machine whose only address is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

# The small array limit lets tests reach it. Jobs in the partition `closed` wait for ever.
export SLURM_CONF=$folder/slurm.conf
host=$(hostname --short)
cat >"$SLURM_CONF" <<END
ClusterName=private
SlurmctldHost=$host(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$folder/munge.socket
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MaxArraySize=4
NodeName=$host NodeAddr=127.0.0.1 CPUs=4 RealMemory=16000
PartitionName=open Nodes=ALL Default=YES
PartitionName=closed Nodes=ALL State=DOWN
END

mungekey --create --keyfile "$folder/munge.key"
munged --force --key-file "$folder/munge.key" --socket "$folder/munge.socket" \
  --pid-file "$folder/munged.pid" --seed-file "$folder/munged.seed" --log-file "$folder/munged.log"
slurmctld -D >"$folder/slurmctld.log" 2>&1 &
slurmd -D >"$folder/slurmd.log" 2>&1 &

for _ in {1..60}; do
  if [[ $(sinfo --noheader --partition open --format %T 2>/dev/null) == idle ]]; then
    # The namespaces, and the daemons in them, end with this shell.
    "$@"
    exit
  fi
  sleep 0.5
done
echo "with-slurm.sh: the cluster did not start" >&2
tail "$folder"/*.log >&2
exit 3
