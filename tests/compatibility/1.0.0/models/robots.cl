#define SENSORS 5
#define SQUARE(x) ((x) * (x))
#define SWAP(type, a, b) \
    do { type kept = a; a = b; b = kept; } while (0)
#define CAREFUL

#if has(boost) && !has(brake) && field_count == 1
#define PACE (0.5 * param(boost))
#elif has(brake)
#define PACE 0.25
#else
#define PACE 1
#endif

#ifndef CAREFUL
#define MARGIN 0
#endif
#ifdef CAREFUL
#define MARGIN 1
#endif
#undef CAREFUL
#if defined(CAREFUL) || (SENSORS * 2 - 1) % 4 != 1
this is never compiled
#endif

enum Mode { ROAM, SPIN = 3, MARK, REST, };
typedef enum { LEFT = -1, RIGHT = 1 } Side;
typedef unsigned int Bits;
typedef float Row[3];

struct Reading
{
    float angle, value;
};

typedef struct
{
    struct Reading readings[SENSORS];
    Vec where;
    bool blocked;
} Scan;

static float weigh(float row[3], const Row weights);

// This hides the word of the same name.
float sign(float x)
{
    return x < 0 ? -2 : 2;
}

static inline Bits stir(Bits bits)
{
    bits ^= bits << 13;
    bits ^= bits >> 49;  /* Only the lowest five bits of the count matter. */
    bits ^= bits << 5;
    bits *= 0x9E3779B1u;
    return (bits & ~0xFFu) | (bits >> 24 & 0377);
}

int three(void) { return 3; }

void keep_most(float* most, float value)
{
    if (value > *most)
        *most = value;
}

void sort(Scan* scan)
{
    for (int i = 1; i < SENSORS; i++)
    {
        int j = i;
        while (j > 0 && scan->readings[j - 1].value < scan->readings[j].value)
        {
            SWAP(struct Reading, scan->readings[j - 1], scan->readings[j]);
            --j;
        }
    }
}

Scan look(const Robot* robot, World* w)
{
    Scan scan;
    scan.where = position(robot);
    for (int i = 0, angle = -60; i < SENSORS; ++i, angle += 30)
    {
        struct Reading reading = {(float)angle, sniff(w, oil, robot, angle, 2 + MARGIN)};
        scan.readings[i] = reading;
        scan.blocked |= is_wall(w, ahead(w, robot, angle, 1));
    }
    sort(&scan);
    return scan;
}

void robot_step(Robot* robot, World* w)
{
    const Scan scan = look(robot, w);
    Row weights = {0.5, 0.25f, 1e-1};
    float best[] = {scan.readings[0].value, scan.readings[1].value, scan.readings[2].value};
    int table[2][3] = {{1, 2, 3}, {-4, 5}};
    float most;
    int unset;
    Side side = robot->bits & 4 ? LEFT : RIGHT;

    keep_most(&most, weigh(best, weights));
    keep_most(&most, SQUARE(scan.where.x - 18) / 400);
    robot->score += sign(most - 0.5) + table[id(robot) & 1][step_count(w) % three()] + unset;
    robot->score *= 0.75;
    robot->bits = (int)(stir(robot->bits + id(robot)) >> 1);

    switch (robot->mode)
    {
        case ROAM:
            turn(w, robot, scan.readings[0].angle / 2);
            if (scan.blocked || robot->bits % 11 == 0) robot->mode = SPIN;
            break;
        case SPIN:
        {
            int turns = robot->bits % 7 - 3;
            do turn(w, robot, 25 * side + turns / 2 + turns % 2); while (turns-- > 0);
            robot->mode++;
        }
        // It falls through.
        case MARK:
            add_to_layer(w, marks, here(robot), (int)-2.7 + three());
            robot->mode = REST;
            break;
        default:
            robot->mode = ROAM;
            return;
    }

    int n = robot->bits;
    n >>= 20; n <<= 1; n |= 1; n &= 1023; n ^= 5; n %= 97; n /= 2; n -= +3;
    for (;;)
    {
        if (n-- % 4 != 0) continue;
        break;
    }
    add_to_global(w, total, n);
    if (!forward(w, robot, PACE)) turn(w, robot, 90); else deposit(w, oil, robot, true);;
}

static float weigh(float row[3], const Row weights)
{
    float sum = 0;
    for (unsigned i = 0; i < 3u; i += 1) sum += row[i] * weights[i];
    return sum;
}

float measure_score(Robot* robot, World* w) { return robot->score; }
float measure_resting(Robot* robot, World* w) { return robot->mode == REST ? 1 : 0; }
