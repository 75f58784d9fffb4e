/* Paces the lines on standard error that show a long run to be alive. */
#ifndef DEMO_CLI_PROGRESS_H
#define DEMO_CLI_PROGRESS_H

/* True every two seconds, counted from the first call. */
bool progress_is_due();

#endif
