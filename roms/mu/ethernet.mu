; The Ethernet task. The board has a phase encoder, a CRC and one 16-word queue that serves either direction.
; Addresses, buffers and the backoff after a collision are all done here.
;
;       600   status, posted at the end     603         load: a 1 for each attempt to send
;       601   the interrupt to raise then   604, 605    input buffer: size, address
;       602   words left in the buffer      606, 607    output buffer: size, address
;       610   the host address to accept
;
; SIO sets two flags on the board: send, receive, or both for reset. The task never BLOCKs. It is awake while
; there is a flag to see, a word to move, a countdown tick or something to post, so it sleeps by removing the
; cause, and must not remove it and TASK while it still has work to do.

$ResetBoard     $L16014,0,0;    EPFCT as a function: also ANDs the board's status into the bus
$Countdown      $R12;           EtherEnd, while there is no buffer

; What is posted: the reason in the high byte, over a mask for the board's status, in which 0 means trouble.
$InputDone      $377;
$OutputDone     $777;
$BufferOverflow $1377;
$LoadOverflow   $1777;
$EmptyBuffer    $2377;
$Aborted        $2777;
$Impossible     $3377;

; The board's branches use the bits 4 and 10. Post absorbs them all, and bit 1 as well.
%14,15,1,NoFlags,Output,Input,Post;
!1,2,Arm,Unarmed;
%4,14,10,Woken,ListenAborted;
%4,4,0,Tick,Filter;
!1,2,Doze,SendAfterWait;
!1,2,OneHost,Promiscuous;
!1,2,NotBroadcast,Broadcast;
!1,2,Reject,Accept;
!1,2,HasBuffer,NoBuffer;
%4,4,4,PostEmpty;
%4,4,0,SendWord,ReceiveWord;
%4,14,10,Receiving,ReceiveEnded;
!1,2,RoomLeft,BufferFull;
%4,14,10,OneTooMany,ExactFit;
!1,2,Attempt,GiveUp;
!1,2,BackOff,Send;
!1,2,Listen,Deaf;
%15,15,0,Sending,,SendEnded,,Collision,,SendAborted,Sent;
!1,2,MoreToSend,LastToSend;

Ethernet:       ERBFCT;
                L_ Aborted, :NoFlags;
NoFlags:        L_ Impossible, :Post;

; Every command ends here, with the reason in L.

Post:           Temp_ L;
                T_ EtherWord;
                MAR_ 602;
                L_ EtherEnd-T;
                EtherEnd_ L;
                MD_ EtherEnd;
                MAR_ 600;
                T_ Requests;
                MD_ Temp, ResetBoard;
                L_ MD OR T, TASK;                       601, the other word of the pair
                Requests_ L, :Ethernet;

; WAITING, for a packet or for a backoff to end, or both. Countdown is the ticks left, or -1 for no limit.

Input:          L_ ALLONES;
                Countdown_ L;
Reject:         ResetBoard;
Listen:         L_ Countdown, EISFCT;
Doze:           SH<0;
                TASK, :Arm;
Arm:            EWFCT, :Wake;                           last of all: running would cancel a tick
Unarmed:        NOP;

Wake:           EBFCT;
                L_ EILFCT, ECBFCT, :Woken;
ListenAborted:  L_ Aborted, :Post;
Woken:          MAR_ 610, :Tick;
Tick:           L_ Countdown-1, BUS=0;
                Countdown_ L, :Doze;

; A packet's first byte says who it is for. Take it if that is this host or 0, or if this host is 0.

Filter:         Temp_ L LCY 8;
                T_ 377;
                L_ MD AND T, BUS=0;
                T_ Temp.T, :OneHost;
OneHost:        Temp_ L, L_ T;
                L_ Temp-T, SH=0;
                SH=0, :NotBroadcast;
NotBroadcast:   NOP, :Reject;
Promiscuous:    NOP, :Accept;
Broadcast:      NOP, :Accept;
Accept:         MAR_ 605;
                NOP, :OpenBuffer;

; Both directions load their buffer here. Only a receiver has anything in the queue.

SendAfterWait:  ResetBoard;
Send:           MAR_ 607;
                EOSFCT;
OpenBuffer:     T_ MD-1;
                L_ MD+T, BUS=0;
                EtherEnd_ L, L_ T, ECBFCT, TASK, :HasBuffer;
HasBuffer:      EtherWord_ L, :SendWord;
NoBuffer:       EtherWord_ L, :PostEmpty;
PostEmpty:      L_ EmptyBuffer, :Post;

; RECEIVING. The board wakes the task only for a word that has another behind it, so the CRC is never stored.

ReceiveWord:    MAR_ T_ EtherWord+1, EBFCT;
                L_ EtherEnd-T, :Receiving;
Receiving:      L_ T, SH=0;
                MD_ EIDFCT, TASK, :RoomLeft;
RoomLeft:       EtherWord_ L, :ReceiveWord;
ReceiveEnded:   L_ InputDone, :Post;

BufferFull:     EtherWord_ L;
                EBFCT;
                L_ InputDone, :OneTooMany;
OneTooMany:     L_ BufferOverflow, :Post;
ExactFit:       NOP, :Post;

; SENDING. Each attempt shifts a 1 into the load, and first waits a random number of ticks masked by the old
; load: none the first time, then up to 1, 3, 7 and so on. That is binary exponential backoff, with the clock
; for dice. The sixteenth collision fills the word, and the task gives up.

Collision:      ResetBoard, :ReadLoad;
Output:         ResetBoard;
ReadLoad:       MAR_ 603;
                EOSFCT;                                 with an empty queue, this only keeps the task awake
                L_ T_ MD;
                Countdown_ L;
                L_ Countdown+T+1, SH<0, TASK;
                EtherWord_ L, :Attempt;
GiveUp:         L_ LoadOverflow, :Post;
Attempt:        MAR_ 603;
                L_ Clock;
                MD_ EtherWord;
                Temp_ L RSH 1;
                L_ Temp;
                Temp_ L RSH 1;
                T_ 377;
                T_ Temp.T;
                L_ Countdown AND T;
                SH=0, TASK;
                Countdown_ L, :BackOff;

; Listen meanwhile if there is an input buffer: the other party to the collision may be calling this host.

BackOff:        MAR_ 604;
                ResetBoard;
                SINK_ MD, BUS=0;
                NOP, :Listen;
Deaf:           TASK, :Arm;

; The board starts when its queue is full or has the last word, and the cable is quiet.

SendWord:       MAR_ T_ EtherWord+1, EBFCT;
                L_ EtherEnd-T, :Sending;
Sending:        L_ T, SH=0;
                EtherWord_ L, TASK, :MoreToSend;
MoreToSend:     EODFCT_ MD, :SendWord;
LastToSend:     EODFCT_ MD;
                EEFCT;
                TASK;                                   until the packet has gone or collided
                NOP, :SendWord;

SendEnded:      SH<0;                                   were all the words sent?
                NOP, :SendAborted;
SendAborted:    L_ Aborted, :Post;
Sent:           L_ OutputDone, :Post;
