; The microcode ROM of an Alto II with extended memory: 1024 words of 32 bits.
;
; An Alto has almost no device controllers. One small processor runs sixteen microcode tasks, and they do
; the work: task 0 emulates the instruction set that programs see, and the others paint the screen, refresh
; the memory, and move words to and from the disk and the Ethernet. This is all of them.
;
; HOW TO READ IT
;
; Numbers are octal, and bit 0 is the most significant. A statement ends at its semicolon, and the rest of
; the line is a comment. Each statement is one microinstruction, whose clauses all happen together in one
; cycle of 170 ns. The underscore is an assignment arrow. Adding 1 to a register takes two:
;
;       L_ X+1;         one register or constant drives the bus; the ALU combines it with T; L takes the result
;       X_ L;           registers load only from L, through the shifter. The bus is 0 meanwhile
;
; Three things make microcode look odd.
;
; 1. Branches are late. Each word names its successor (:Label, or else the next statement). A test such as
;    BUS=0 ORs its result into the successor named by the FOLLOWING word, which always runs. The line
;    "!1,2,No,Yes" puts two labels at an even and an odd address for that purpose. A path that must ignore a
;    test names an address in which the bit is already set: the comments call this absorbing the test.
;
; 2. Memory is slow. MAR_ starts a reference in cycle 1. A store (MD_) must come in
;    cycle 3 or 4, a read (_MD) is ready in cycle 5, and the next reference can start in cycle 6. Anything
;    early waits, so the cycles between are free for other work. Words come in pairs: a second read or
;    store reaches the address with its last bit flipped.
;
; 3. Tasks are not preempted. TASK offers the processor to the most urgent task that is awake, which takes
;    it after one more word. Nothing is saved, so T, L, M and the memory data must be dead by then. No path
;    may run longer than 20 cycles without a TASK, or a fast disk loses words.
;
; Start with nova.mu and display.mu.

#AltoConsts23.mu;
#registers.mu;
#entry_points.mu;

; Task 0, the emulator. It has the lowest priority and is always awake.
#nova.mu;
#traps.mu;
#rotate.mu;
#interrupts.mu;
#augmented.mu;
#multiply_divide.mu;
#block_moves.mu;
#convert.mu;
#bitblt_lines.mu;
#bitblt_setup.mu;

; The device tasks, in rising priority.
#disk_sector.mu;        task 4
#ethernet.mu;           task 7
#mouse.mu;              task 10
#refresh.mu;
#timer.mu;
#display.mu;            tasks 11 to 14
#parity.mu;             task 15
#disk_word.mu;          task 16

; Task 0 after a reset.
#boot.mu;
