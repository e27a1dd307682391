/* A container's CPU quota, from made-up control groups. */
#include "os/cpu_quota.h"
#include "support/shell.h"

TEST(the_tightest_limit_above_counts_in_either_version)
{
    assert_int_equal(pt_cpu_quota_cores("."), 0);
    shell_ok("mkdir -p proc/self sys/fs/cgroup/a/b sys/fs/cgroup/cpu; echo 0::/a/b >proc/self/cgroup; "
             "echo max 100000 >sys/fs/cgroup/a/b/cpu.max");
    assert_int_equal(pt_cpu_quota_cores("."), 0);
    shell_ok("echo 250000 100000 >sys/fs/cgroup/a/cpu.max; echo 800000 100000 >sys/fs/cgroup/cpu.max");
    assert_int_equal(pt_cpu_quota_cores("."), 3);
    shell_ok("printf '5:cpuset:/\\n4:cpu,cpuacct:/docker/x\\n' >proc/self/cgroup; cd sys/fs/cgroup/cpu; "
             "echo -1 >cpu.cfs_quota_us; echo 100000 >cpu.cfs_period_us");
    assert_int_equal(pt_cpu_quota_cores("."), 0);
    shell_ok("echo 50000 >sys/fs/cgroup/cpu/cpu.cfs_quota_us");
    assert_int_equal(pt_cpu_quota_cores("."), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_limit_above_counts_in_either_version),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
