; The parity task wakes on a memory error. It turns such wakeups off, raises interrupt channel 0, and saves in
; 614 to 621 the registers that show which task may have been reading: the disk's, the display's and the emulator's.

Parity:         MAR_ 177026;
                T_ 1;
                MD_ ALLONES;
                L_ Requests OR T;
                T_ 612;
                MAR_ 2+T;
                Requests_ L;
                MD_ Command;
                MD_ RecordWord;
                MAR_ 4+T;
                BLOCK;
                MD_ LineWord;
                MD_ Band;
                MAR_ 6+T;
                NOP;
                MD_ PC, TASK;
                MD_ Link, :Parity;
