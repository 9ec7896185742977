#ifndef FLOTA_H
#define FLOTA_H
#include "oponente.h"

extern int casillas[10][10]; /* the number of the ship there, from 1, or 0 */
extern int vidas[CANT_BARCOS + 1];

/* NULL for a bad file. */
oponente_t *oponente_para(const char *ruta);
#endif
