/* The Jacobian, the gradient and the Hessian against finite differences, on a tree with two goals. */
#include <string.h>

#include "ik/solvers.h"
#include "support/rigs.h"

enum { JOINTS = 7, MOST_FREEDOMS = 3 * JOINTS, TREES = 20 };

static const int PARENTS[JOINTS] = {-1, 0, 1, 2, 1, 4, 5};

typedef struct tree {
    rig rig;
    pt_ik_chain cut;
} tree;

/* Balls, a stiff ball, hinges and, if asked for, a joint that swings and twists; all well inside their
 * limits. */
static pt_ik_problem *open_tree(tree *made, rng *rng, bool swings)
{
    pt_transform rests[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        rests[i] = (pt_transform){rng_point(rng, 0.4F), rng_rotation(rng), {1, 1, 1}};
    }
    rig *body = &made->rig;
    rig_open(body, rests, PARENTS, JOINTS);
    body->pose[1].limits = limits_of(-170, 170, 0, 0);
    body->pose[2].stiffness = 0.5F;
    body->pose[4].limits = limits_of(-170, 170, 170, swings ? 150 : 0);
    body->pose[5].limits = limits_of(-180, 180, 0, 0);
    for (int i = 0; i < JOINTS; i++) {
        const pt_quat turn = pt_quat_from_axis_angle(pt_vec3_normalize(rng_point(rng, 1)), 0.9);
        body->skeleton.locals[i].rotation = pt_quat_mul(rests[i].rotation, turn);
    }
    pt_skeleton_update(&body->skeleton);
    const pt_quat off =
        pt_quat_from_axis_angle(pt_vec3_normalize(rng_point(rng, 1)), rng_between(rng, 0.1F, 2.2F));
    const pt_quat wanted = pt_quat_mul(off, pt_affine_decompose(&body->skeleton.world[6]).rotation);
    const pt_ik_goal goals[] = {{.joint = 3, .chain = 3, .target = {true, false, rng_point(rng, 1), wanted}},
                                {.joint = 6, .chain = 4, .target = {true, true, rng_point(rng, 1), wanted}}};
    assert_true(pt_ik_chain_extract(&made->cut, &body->skeleton, body->pose, goals, 2, &body->scratch));
    pt_ik_linearise(&made->cut.model);
    return &made->cut.model;
}

static double half_cost_at(pt_ik_problem *model, int first, double first_amount, int second,
                           double second_amount)
{
    memset(model->step, 0, (size_t)model->freedom_count * sizeof *model->step);
    model->step[first] += first_amount;
    model->step[second] += second_amount;
    pt_ik_try_step(model, 1);
    return model->cost / 2;
}

static void check_column(pt_ik_problem *model, int freedom)
{
    const double h = 5e-3;
    pt_vec3 tips[2][3];
    pt_quat frames[2][3];
    double costs[2];
    for (int side = 0; side < 2; side++) {
        costs[side] = half_cost_at(model, freedom, side ? h : -h, freedom, 0);
        for (int term = 0; term < model->term_count; term++) {
            tips[side][term] = model->terms[term].tip;
            frames[side][term] = model->links[model->terms[term].link].frame;
        }
    }
    assert_near(-model->descent[freedom], (costs[1] - costs[0]) / (2 * h), 5e-4);
    for (int term = 0; term < model->term_count; term++) {
        const pt_quat turn = pt_quat_mul(frames[1][term], pt_quat_inverse(frames[0][term]));
        const pt_vec3 change =
            model->terms[term].is_rotation
                ? pt_vec3_scale((pt_vec3){turn.x, turn.y, turn.z}, 2 * PT_IK_ROTATION_WEIGHT)
                : pt_vec3_sub(tips[1][term], tips[0][term]);
        const double *column = &model->jacobian[freedom * model->row_count + 3 * term];
        assert_vec3_near(pt_vec3_scale(change, (float)(1 / (2 * h))), 2e-4,
                         (pt_vec3){(float)column[0], (float)column[1], (float)column[2]});
    }
}

PROPERTY_TEST(jacobian_and_gradient_match_finite_differences)
{
    rng rng = {1};
    for (int i = 0; i < TREES; i++) {
        tree made;
        pt_ik_problem *model = open_tree(&made, &rng, true);
        assert_int_equal(model->freedom_count, 3 + 1 + 3 + 3 + 1 + 3);
        for (int freedom = 0; freedom < model->freedom_count; freedom++) {
            check_column(model, freedom);
        }
        rig_close(&made.rig);
    }
}

static void check_hessian(pt_ik_problem *model)
{
    const double h = 3e-2;
    double hessian[MOST_FREEDOMS * MOST_FREEDOMS];
    pt_ik_fill_hessian(model, hessian);
    for (int a = 0; a < model->freedom_count; a++) {
        for (int b = 0; b <= a; b++) {
            const double agreeing = half_cost_at(model, a, h, b, h) + half_cost_at(model, a, -h, b, -h);
            const double opposed = half_cost_at(model, a, h, b, -h) + half_cost_at(model, a, -h, b, h);
            assert_near(hessian[a * model->freedom_count + b], (agreeing - opposed) / (4 * h * h), 3e-3);
        }
    }
}

PROPERTY_TEST(hessian_matches_finite_differences)
{
    rng rng = {2};
    for (int i = 0; i < TREES; i++) {
        tree made;
        check_hessian(open_tree(&made, &rng, i % 2));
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
