/* The CPU quota of a container. */
#ifndef PT_OS_CPU_QUOTA_H
#define PT_OS_CPU_QUOTA_H

/* In cores, rounded up: the tightest limit of this process's control group and those above it, in cgroup
 * version 1 or 2. 0 if there is no limit. `root` is a prefix for /proc and /sys. */
int pt_cpu_quota_cores(const char *root);

#endif
