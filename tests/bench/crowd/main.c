/* Units with bodies, in seven scenes: what a tick costs, paths included, and how well they move.
 * referee.h explains the columns. */
#include "contest.h"

int main(int, char **argv) { return hold_contest(argv, nullptr, 0); }
