package fleetcheck;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs the learner's code on a thread of its own, so that the host outlives a call to System.exit.
 *
 * <p>Java can no longer forbid that call. But the JVM waits for its shutdown hooks, so ours never ends, and the host
 * goes on with a new thread.
 */
final class Worker {
    private static final int POLL_MILLISECONDS = 50;
    private volatile Thread thread;
    private volatile boolean hasSeenExit;
    private ExecutorService executor = newExecutor();

    Worker() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::holdShutdown));
    }

    /** Returns what the task returns, and throws what it throws. */
    <T> T run(Callable<T> task) throws Throwable {
        Future<T> result = executor.submit(task);
        while (true) {
            try {
                return result.get(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
            } catch (ExecutionException wrapper) {
                throw wrapper.getCause();
            } catch (TimeoutException stillRunning) {
                throwIfExiting();
            }
        }
    }

    private void throwIfExiting() {
        if (isExiting()) {
            hasSeenExit = true;
            Exit exit = new Exit();
            exit.setStackTrace(thread.getStackTrace());
            executor = newExecutor();
            throw exit;
        }
    }

    private boolean isExiting() {
        for (StackTraceElement frame : thread.getStackTrace()) {
            if (frame.getClassName().equals("java.lang.Runtime") && frame.getMethodName().equals("exit")) {
                return true;
            }
        }
        return false;
    }

    /** A shutdown with another cause, such as Ctrl-C, goes ahead. */
    private void holdShutdown() {
        while (thread != null && isExiting() || hasSeenExit) {
            LockSupport.park();
        }
    }

    private ExecutorService newExecutor() {
        return Executors.newSingleThreadExecutor(work -> {
            thread = new Thread(work, "game");
            return thread;
        });
    }

    /** This stands for a call to System.exit, which is as deliberate as a throw. */
    static final class Exit extends Error {
        private static final long serialVersionUID = 1;

        Exit() {
            super("System.exit was called");
        }
    }
}
