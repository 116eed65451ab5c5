"""A real one-node SLURM that lives in one folder and listens on loopback."""

import getpass
import os
import socket
import subprocess
from contextlib import ExitStack, contextmanager

from studies import wait_until

CONFIG = """
ClusterName=local
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
SlurmUser={user}
SlurmdUser={user}
AuthType=auth/munge
AuthInfo=socket={folder}/munge.sock
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=batch_sched_delay=0
JobAcctGatherType=jobacct_gather/none
MessageTimeout=60
MinJobAge=43200
ReturnToService=2
SlurmdParameters=config_overrides
NodeName={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=64000 State=UNKNOWN
PartitionName=main Nodes=ALL Default=YES MaxTime=INFINITE State=UP
"""
# There is no accounting database, and no queue to be gentle with.
OPTIONS = [
    *("--slurm-status-command", "squeue"),
    *("--slurm-init-seconds-before-status-checks", "1"),
    *("--seconds-between-status-checks", "1"),
]


class Cluster:
    def __init__(self, folder):
        path = f"{folder}/bin{os.pathsep}{os.environ['PATH']}"
        self.environment = {"SLURM_CONF": str(folder / "slurm.conf"), "PATH": path}

    def ask(self, *command):
        variables = os.environ | self.environment
        return subprocess.run(command, env=variables, text=True, capture_output=True).stdout

    def submissions(self, *fields):
        listed = self.ask(
            "squeue", "--states=all", "--noheader", "--sort=i", "-o", "|".join(fields)
        )
        return [line.split("|") for line in listed.splitlines()]


@contextmanager
def cluster(folder, program):
    started, user = Cluster(folder), getpass.getuser()
    for name in ("bin", "state", "spool"):
        (folder / name).mkdir()
    host = socket.gethostname().split(".")[0]
    config = CONFIG.format(host=host, folder=folder, user=user, ports=_free_ports())
    (folder / "slurm.conf").write_text(config)
    _write(folder / "munge.key", os.urandom(1024), 0o400)
    # The plugin drops SLURM_CONF before it calls srun.
    srun = f'#!/bin/sh\nSLURM_CONF="{folder}/slurm.conf" exec {program("srun")} "$@"\n'
    _write(folder / "bin/srun", srun.encode(), 0o755)
    files = {"key-file": "key", "socket": "sock", "pid-file": "pid", "seed-file": "seed"}
    munge = [f"--{option}={folder}/munge.{suffix}" for option, suffix in files.items()]

    with ExitStack() as stack:

        def daemon(name, *options):
            with (folder / f"{name}.log").open("w") as log:
                variables = os.environ | started.environment
                process = subprocess.Popen(
                    [program(name), *options], env=variables, stdout=log, stderr=log, cwd=folder
                )
            stack.callback(process.wait)
            stack.callback(process.terminate)

        daemon("munged", "--foreground", "--force", *munge)
        wait_until((folder / "munge.sock").exists, 60)
        daemon("slurmctld", "-D")
        daemon("slurmd", "-D")
        wait_until(lambda: started.ask("sinfo", "--noheader", "-o", "%T").strip() == "idle", 60)
        stack.callback(wait_until, lambda: not started.ask("squeue", "--noheader"), 120)
        stack.callback(started.ask, "scancel", "--user", user)
        yield started


def _free_ports():
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        return a.getsockname()[1], b.getsockname()[1]


def _write(path, content, mode):
    path.write_bytes(content)
    path.chmod(mode)
