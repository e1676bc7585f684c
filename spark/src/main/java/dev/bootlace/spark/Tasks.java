package dev.bootlace.spark;

import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.util.TaskCompletionListener;

/** The task that the calling thread runs. A Spark Connect client never loads this class. */
final class Tasks {
  private Tasks() {}

  static int cpus() {
    return TaskContext.get().cpus();
  }

  static void atEnd(Runnable action) {
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> action.run());
  }

  /** By default Spark kills a task by setting a flag, without interrupting its thread. */
  static void throwIfKilled() {
    if (TaskContext.get().isInterrupted()) {
      throw new TaskKilledException("cancelled during work on encrypted columns");
    }
  }
}
