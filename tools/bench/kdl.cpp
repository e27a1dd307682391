#include "kdl.h"

#include <cmath>
#include <random>

#include <kdl/chainfksolverpos_recursive.hpp>
#include <kdl/chainiksolverpos_lma.hpp>

namespace
{

/* Of 15 to 500 iterations an attempt, and weights of 0.01 to 0.3, these suit it best. Its own weight is 0.01.
 */
const int ITERATIONS = 500;
const double ROTATION_WEIGHT = 0.3;
const int MOST_ATTEMPTS = 200;

KDL::Chain make_chain(const arm_hinge *hinges)
{
    const KDL::Joint::JointType types[] = {KDL::Joint::RotX, KDL::Joint::RotY, KDL::Joint::RotZ};
    KDL::Chain chain;
    for (int i = 0; i < ARM_HINGES; i++) {
        chain.addSegment(
            KDL::Segment(KDL::Joint(types[hinges[i].axis]), KDL::Frame(KDL::Vector(0, hinges[i].length, 0))));
    }
    return chain;
}

Eigen::Matrix<double, 6, 1> make_weights(bool with_rotation)
{
    const double weight = with_rotation ? ROTATION_WEIGHT : 0;
    return (Eigen::Matrix<double, 6, 1>() << 1, 1, 1, weight, weight, weight).finished();
}

KDL::Frame frame_of(const arm_place *place)
{
    const double *q = place->rotation;
    return {KDL::Rotation::Quaternion(q[0], q[1], q[2], q[3]),
            KDL::Vector(place->position[0], place->position[1], place->position[2])};
}

} // namespace

struct kdl_arm {
    const arm_hinge *hinges;
    bool with_rotation;
    KDL::Chain chain = make_chain(hinges);
    KDL::ChainFkSolverPos_recursive forward{chain};
    KDL::ChainIkSolverPos_LMA inverse{chain, make_weights(with_rotation), 2e-5, ITERATIONS};
    KDL::JntArray start{ARM_HINGES};
    KDL::JntArray angles{ARM_HINGES};
    std::minstd_rand random{};
};

kdl_arm *kdl_arm_create(const arm_hinge *hinges, bool with_rotation)
{
    return new kdl_arm{hinges, with_rotation};
}

void kdl_arm_destroy(kdl_arm *arm)
{
    delete arm;
}

static KDL::Frame reach(kdl_arm *arm, const double *angles)
{
    KDL::Frame frame;
    arm->angles.data = Eigen::Map<const Eigen::VectorXd>(angles, ARM_HINGES);
    arm->forward.JntToCart(arm->angles, frame);
    return frame;
}

arm_place kdl_arm_forward(kdl_arm *arm, const double *angles)
{
    const KDL::Frame frame = reach(arm, angles);
    arm_place place = {{frame.p.x(), frame.p.y(), frame.p.z()}, {}};
    frame.M.GetQuaternion(place.rotation[0], place.rotation[1], place.rotation[2], place.rotation[3]);
    return place;
}

bool kdl_arm_succeeds(kdl_arm *arm, const double *angles, const arm_place *target)
{
    double length = 0;
    for (int i = 0; i < ARM_HINGES; i++) {
        if (angles[i] < arm->hinges[i].low - 1e-5 || angles[i] > arm->hinges[i].high + 1e-5) {
            return false;
        }
        length += arm->hinges[i].length;
    }
    const KDL::Twist miss = KDL::diff(reach(arm, angles), frame_of(target));
    return miss.vel.Norm() <= 1e-4 * length && (!arm->with_rotation || miss.rot.Norm() <= 1e-3);
}

void kdl_arm_solve(kdl_arm *arm, const arm_place *target, double *angles)
{
    const KDL::Frame wanted = frame_of(target);
    arm->start.data = Eigen::Map<const Eigen::VectorXd>(angles, ARM_HINGES);
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        arm->inverse.CartToJnt(arm->start, wanted, arm->angles);
        for (int i = 0; i < ARM_HINGES; i++) {
            angles[i] = std::remainder(arm->angles(i), 2 * M_PI);
            arm->start(i) =
                std::uniform_real_distribution<double>(arm->hinges[i].low, arm->hinges[i].high)(arm->random);
        }
        if (kdl_arm_succeeds(arm, angles, target)) {
            return;
        }
    }
}
