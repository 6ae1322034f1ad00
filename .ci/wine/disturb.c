/* Runs a command, does to it what Windows may do, and exits with its code.
 *
 *     disturb close FILE "COMMAND"    closes its console once it has written FILE
 *     disturb hold FILE "COMMAND"     holds FILE open, as a scanner does, until it is being saved
 */
#include <stdio.h>
#include <string.h>
#include <windows.h>

enum { NOT_DISTURBED = 99, NOT_SAVED = 98, PATIENCE_MS = 60000 };

static void await_file(const char *name, HANDLE process) {
    for (int waited = 0; GetFileAttributesA(name) == INVALID_FILE_ATTRIBUTES; waited++) {
        if (WaitForSingleObject(process, 1) != WAIT_TIMEOUT || waited > PATIENCE_MS) {
            TerminateProcess(process, NOT_DISTURBED);
            ExitProcess(NOT_DISTURBED);
        }
    }
}

/* Windows runs the handlers on a new thread, and ends the process when they return. Wine has the
 * routine that does so, and no way to close a console from outside. */
static void close_console(HANDLE process) {
    void (*routine)(void) =
        (void (*)(void))GetProcAddress(GetModuleHandleA("kernelbase.dll"), "CtrlRoutine");
    HANDLE thread = CreateRemoteThread(process, NULL, 0, (LPTHREAD_START_ROUTINE)routine,
                                       (void *)(DWORD_PTR)CTRL_CLOSE_EVENT, 0, NULL);
    DWORD thread_code = 0;
    WaitForSingleObject(thread, PATIENCE_MS);
    /* A thread that ends with its process has not returned, and does not give the routine's 1. */
    if (GetExitCodeThread(thread, &thread_code) && (thread_code == 1 || thread_code == STILL_ACTIVE))
        TerminateProcess(process, NOT_SAVED);
}

int main(int count, char **arguments) {
    if (count != 4) return NOT_DISTURBED;
    const char *file = arguments[2];
    HANDLE held = NULL;
    if (strcmp(arguments[1], "hold") == 0) {
        held = CreateFileA(file, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                           OPEN_EXISTING, 0, NULL);
        if (held == INVALID_HANDLE_VALUE) return NOT_DISTURBED;
    }

    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    if (!CreateProcessA(NULL, arguments[3], NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child))
        return NOT_DISTURBED;
    if (held) {
        char lock[MAX_PATH];
        snprintf(lock, sizeof lock, ".saving.%s.lock", file);
        await_file(lock, child.hProcess);
        Sleep(100);
        CloseHandle(held);
    } else {
        await_file(file, child.hProcess);
        close_console(child.hProcess);
    }

    DWORD code = NOT_DISTURBED;
    WaitForSingleObject(child.hProcess, PATIENCE_MS);
    GetExitCodeProcess(child.hProcess, &code);
    return (int)code;
}
