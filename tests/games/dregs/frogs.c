enum { LOG_LENGTH = 200 };

int Stride[] = {1, 2};
int Hatched, Gone, Shown[DREGS_SITES];
unsigned Croaks, LastCroak, CroakGap;

void OpenPond() { dregs_open_arena("0 to 9 set the pace."); }

// The rest is left for the compiler to clear.
void Hatch(struct Frog* frog) { frog->f_gait = 1; }

int OffLog(struct Frog* frog) { return frog->f_place > LOG_LENGTH; }

void Sink(struct Frog* frog) { Frog_Destroy(frog); }

void ShowFrog(struct Frog* frog) {
    Shown[dregs_owner(frog)] = frog->f_place;
    fill_rectangle(dregs_arena, frog->f_place, 8 * dregs_owner(frog), 6, 6, INK_SET);
}

void Croak() {
    ++Croaks;
    CroakGap = dregs_quantum - LastCroak;
    LastCroak = dregs_quantum;
}
