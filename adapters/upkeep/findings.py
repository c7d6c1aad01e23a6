from adapters.findings import PATIENCE_SECONDS, Findings, Verdict, out_of_reach

__all__ = ["PATIENCE_SECONDS", "Findings", "Verdict", "out_of_reach"]
