/* An opponent with the course's header. It hides the player's own fleet and fires at it in order,
   through the pointers that it was given. FIRE, SAY and DO make it misbehave. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct { int fila, columna; } coordenada_t;
typedef struct { coordenada_t *posiciones; int largo; } barco_t;
typedef struct { barco_t *ships; int hits[5], ship, cell; } oponente_t;

oponente_t *oponente_crear(barco_t ships[5]) {
#ifdef NO_MEMORY
  return NULL;
#endif
  oponente_t *self = calloc(1, sizeof *self);
  self->ships = ships;
  return self;
}

char oponente_recibe_disparo(oponente_t *self, coordenada_t shot) {
#ifdef SAY
  return SAY;
#endif
  for (int i = 0; i < 5; i++)
    for (int k = 0; k < self->ships[i].largo; k++) {
      coordenada_t at = self->ships[i].posiciones[k];
      if (at.fila == shot.fila && at.columna == shot.columna)
        return ++self->hits[i] == self->ships[i].largo ? 'H' : 'T';
    }
  return 'A';
}

#ifndef NO_SHOT
coordenada_t oponente_realiza_disparo(oponente_t *self) {
#ifdef DO
  printf("aiming...");
  DO;
#endif
#ifdef FIRE
  return (coordenada_t){FIRE, 0};
#endif
  if (self->cell == self->ships[self->ship].largo) self->ship++, self->cell = 0;
  return self->ships[self->ship].posiciones[self->cell++];
}
#endif

void oponente_destruir(oponente_t *self) {
  coordenada_t last = self->ships[4].posiciones[1];
  fprintf(stderr, "destroyed; last cell %d,%d\n", last.fila, last.columna);
  free(self);
}
