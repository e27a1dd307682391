/* posetty's public C header. What is named here keeps its meaning in every later release. */
#ifndef POSETTY_H
#define POSETTY_H

#define POSETTY_VERSION "0.1.0"

#endif
