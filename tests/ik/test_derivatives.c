/* The Jacobian, the gradient and the Hessian against finite differences, on a tree with two goals. */
#include <string.h>

#include "ik/chain.h"
#include "ik/solvers.h"
#include "support/rigs.h"

enum { JOINTS = 7, MAX_DOFS = 3 * JOINTS, TREES = 20 };

static const int PARENTS[JOINTS] = {-1, 0, 1, 2, 1, 4, 5};

static const pt_vec3 UNSCALED = {1, 1, 1};

typedef struct tree {
    rig rig;
    pt_ik_chain chain;
} tree;

/* Ball joints, a stiff ball joint, hinges and, if `swings` is set, a joint that swings and twists; all well
 * inside their limits. The root and one inner joint get the scale. */
static pt_ik_problem *open_tree(tree *made, rng *rng, bool swings, pt_vec3 scale)
{
    pt_transform rests[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        rests[i] =
            (pt_transform){rng_point(rng, 0.4F), rng_rotation(rng), i % 4 == 0 ? scale : (pt_vec3){1, 1, 1}};
    }
    rig *body = &made->rig;
    rig_open(body, rests, PARENTS, JOINTS);
    body->joints[1].limits = limits_of(-170, 170, 0, 0);
    body->joints[2].stiffness = 0.5F;
    body->joints[4].limits = limits_of(-170, 170, 170, swings ? 150 : 0);
    body->joints[5].limits = limits_of(-180, 180, 0, 0);
    for (int i = 0; i < JOINTS; i++) {
        const pt_quat rotation = pt_quat_from_axis_angle(pt_vec3_normalize(rng_point(rng, 1)), 0.9);
        const pt_quat local = pt_quat_mul(rests[i].rotation, rotation);
        body->skeleton.locals[i].rotation =
            pt_limits_clamp_rotation(&body->joints[i].limits, rests[i].rotation, local);
    }
    pt_skeleton_update(&body->skeleton);
    const pt_quat off =
        pt_quat_from_axis_angle(pt_vec3_normalize(rng_point(rng, 1)), rng_between(rng, 0.1F, 2.2F));
    const pt_quat wanted = pt_quat_mul(off, pt_affine_decompose(&body->skeleton.world[6]).rotation);
    const pt_ik_goal goals[] = {{.joint = 3, .chain = 3, .target = {true, false, rng_point(rng, 1), wanted}},
                                {.joint = 6, .chain = 4, .target = {true, true, rng_point(rng, 1), wanted}}};
    assert_true(pt_ik_chain_extract(&made->chain, &body->skeleton, rig_for_ik(body),
                                    &(pt_ik_request){.goals = goals, .goal_count = 2}, &body->scratch));
    pt_ik_linearise(&made->chain.problem);
    return &made->chain.problem;
}

static double half_cost_at(pt_ik_problem *problem, int first, double first_amount, int second,
                           double second_amount)
{
    memset(problem->step, 0, (size_t)problem->dof_count * sizeof *problem->step);
    problem->step[first] += first_amount;
    problem->step[second] += second_amount;
    pt_ik_try_step(problem, 1);
    return problem->cost / 2;
}

static void check_column(pt_ik_problem *problem, int dof)
{
    const double h = 5e-3;
    pt_vec3 positions[2][3];
    pt_quat frames[2][3];
    double costs[2];
    for (int side = 0; side < 2; side++) {
        costs[side] = half_cost_at(problem, dof, side ? h : -h, dof, 0);
        for (int effector = 0; effector < problem->effector_count; effector++) {
            positions[side][effector] = problem->effectors[effector].position;
            frames[side][effector] = problem->effectors[effector].rotation;
        }
    }
    assert_near(-problem->descent[dof], (costs[1] - costs[0]) / (2 * h), 5e-4);
    for (int effector = 0; effector < problem->effector_count; effector++) {
        const pt_quat rotation = pt_quat_mul(frames[1][effector], pt_quat_inverse(frames[0][effector]));
        const pt_vec3 change = problem->effectors[effector].is_rotation
                                   ? pt_vec3_scale((pt_vec3){rotation.x, rotation.y, rotation.z},
                                                   copysignf(2 * PT_IK_ROTATION_WEIGHT, rotation.w))
                                   : pt_vec3_sub(positions[1][effector], positions[0][effector]);
        const double *column = &problem->jacobian[dof * problem->row_count + 3 * effector];
        assert_vec3_near(pt_vec3_scale(change, (float)(1 / (2 * h))), 2e-4,
                         (pt_vec3){(float)column[0], (float)column[1], (float)column[2]});
    }
}

PROPERTY_TEST(jacobian_and_gradient_match_finite_differences)
{
    rng rng = {1};
    for (int i = 0; i < 2 * TREES; i++) {
        tree made;
        pt_ik_problem *problem =
            open_tree(&made, &rng, true, i < TREES ? UNSCALED : (pt_vec3){-0.8F, 1.2F, 1});
        assert_int_equal(problem->dof_count, 3 + 1 + 3 + 3 + 1 + 3);
        for (int dof = 0; dof < problem->dof_count; dof++) {
            check_column(problem, dof);
        }
        rig_close(&made.rig);
    }
}

static void check_hessian(pt_ik_problem *problem)
{
    const double h = 3e-2;
    double hessian[MAX_DOFS * MAX_DOFS];
    pt_ik_fill_hessian(problem, hessian);
    for (int a = 0; a < problem->dof_count; a++) {
        for (int b = 0; b <= a; b++) {
            const double agreeing = half_cost_at(problem, a, h, b, h) + half_cost_at(problem, a, -h, b, -h);
            const double opposed = half_cost_at(problem, a, h, b, -h) + half_cost_at(problem, a, -h, b, h);
            assert_near(hessian[a * problem->dof_count + b], (agreeing - opposed) / (4 * h * h), 3e-3);
        }
    }
}

PROPERTY_TEST(hessian_matches_finite_differences)
{
    rng rng = {2};
    for (int i = 0; i < TREES; i++) {
        tree made;
        check_hessian(open_tree(&made, &rng, i % 2, UNSCALED));
        rig_close(&made.rig);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jacobian_and_gradient_match_finite_differences),
        cmocka_unit_test(hessian_matches_finite_differences),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
