/* For packaging/check alone, and never shipped. Rust takes its random numbers from bcryptprimitives.dll,
   which Windows has and Wine 8 lacks. */
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) {
    return RtlGenRandom(bytes, (ULONG)count);
}
