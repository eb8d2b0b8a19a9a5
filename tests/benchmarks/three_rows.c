// Baseline: the table of sweep.c, tuned to keep only the three rows that one roll can reach.
#include <stdlib.h>
#include <string.h>
double conquest(long A, long D) {
    static const double P[4][3][3] = {  // [attack dice][defence dice][attacker losses]
        [1][1] = {15 / 36., 21 / 36.},       [1][2] = {55 / 216., 161 / 216.},
        [2][1] = {125 / 216., 91 / 216.},    [2][2] = {295 / 1296., 420 / 1296., 581 / 1296.},
        [3][1] = {855 / 1296., 441 / 1296.}, [3][2] = {2890 / 7776., 2611 / 7776., 2275 / 7776.}};
    long W = D + 1;
    double *m = calloc(3 * W, sizeof *m), won = 0;
    m[A % 3 * W + D] = 1;
    for (long a = A; a > 0; a--) {
        double *row[3] = {m + a % 3 * W, m + (a + 2) % 3 * W, m + (a + 1) % 3 * W};
        double *restrict here = row[0], *restrict less_one = row[1], *restrict less_two = row[2];
        int na = a < 3 ? a : 3;
        long d = D;
        for (; na > 1 && d > 1; d--) {
            double p = here[d];
            if (p < 1e-300) continue;  // subnormal numbers are slow
            here[d - 2] += p * P[na][2][0];
            less_one[d - 1] += p * P[na][2][1];
            less_two[d] += p * P[na][2][2];
        }
        for (; d > 0; d--) {
            const double *chances = P[na][d < 2 ? 1 : 2];
            here[d - 1] += here[d] * chances[0];
            less_one[d] += here[d] * chances[1];
        }
        won += here[0];
        memset(here, 0, W * sizeof *m);
    }
    free(m);
    return won;
}
