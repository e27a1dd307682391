/* The kinds of thing that springs move, each with settings that suit a chain of any size. */
#ifndef PT_OPS_SPRINGS_KINDS_H
#define PT_OPS_SPRINGS_KINDS_H

#include "model/spring.h"

typedef enum pt_spring_kind {
    PT_SPRING_TAIL,
    PT_SPRING_HAIR,
    PT_SPRING_CLOTH,
    PT_SPRING_UNKNOWN
} pt_spring_kind;

#define PT_SPRING_KIND_NAMES "tail|hair|cloth"

typedef struct pt_spring_tuning {
    float lag; /* seconds by which the chain's tip follows its root */
    float drag;
    float weight;      /* gravity against stiffness, summed along the chain */
    float radius;      /* as a fraction of the chain's length */
    bool is_round;     /* the skin's thickness makes a better radius, where it is known */
    bool is_lag_exact; /* otherwise a short chain lags less */
} pt_spring_tuning;

/* The longest chain of springs that goes through a bone. */
typedef struct pt_spring_chain {
    int bone_count;
    float length; /* in the armature's units */
} pt_spring_chain;

/* By a word in a bone's name, as in "J_Sec_Hair1_01". */
pt_spring_kind pt_spring_kind_of_name(const char *name);

/* An unknown kind is a tail. */
pt_spring_tuning pt_spring_tuning_of(pt_spring_kind kind);

/* Sets the stiffness, drag, gravity and radius of a spring that has its `metre`. `size` is the skeleton's, in
 * the armature's units. */
void pt_spring_tune(pt_spring *spring, const pt_spring_tuning *tuning, pt_spring_chain chain, float size);

#endif
