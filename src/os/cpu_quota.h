/* The share of the processors that a container is allowed. */
#ifndef PT_OS_CPU_QUOTA_H
#define PT_OS_CPU_QUOTA_H

/* In cores, rounded up: the tightest limit of this process's control group and those above it, in either
 * version of them. 0 if there is none. `root` stands before /proc and /sys. */
int pt_cpu_quota_cores(const char *root);

#endif
