/* The first step of machine_build(): the frames, and the rows that they wait at. */
#ifndef SMVIEW_TEACH_COLLECTOR_FRAMES_H
#define SMVIEW_TEACH_COLLECTOR_FRAMES_H

#include "teach/collector/machine.h"

smv_status frames_read(machine *m, const machine_request *request, smv_error *error);

#endif
