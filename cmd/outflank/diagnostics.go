package main

import (
	"fmt"
	"os"
	"runtime/pprof"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// diagnosticFlags are the flags that every command has.
type diagnosticFlags struct {
	logPath     string
	logLevel    zapcore.Level
	profilePath string
}

func (c *call) addDiagnosticFlags() *diagnosticFlags {
	f := &diagnosticFlags{}
	c.flags.StringVar(&f.logPath, "log", "", "append the log to `FILE`")
	c.flags.Var(newValue(&f.logLevel, zapcore.ParseLevel), "log-level",
		"log at `LEVEL` debug, info, warn or error; to stderr without --log")
	c.flags.StringVar(&f.profilePath, "cpuprofile", "", "write a CPU profile for pprof to `FILE`")
	return f
}

func (f *diagnosticFlags) start(c *call) error {
	if f.logPath != "" || c.logByDefault || c.flags.Changed("log-level") {
		if err := f.startLog(c); err != nil {
			return fmt.Errorf("--log: %w", err)
		}
	}
	if f.profilePath != "" {
		if err := f.startProfile(c); err != nil {
			return fmt.Errorf("--cpuprofile: %w", err)
		}
	}
	return nil
}

func (f *diagnosticFlags) startLog(c *call) (err error) {
	file := c.stderr
	if f.logPath != "" {
		if file, err = os.OpenFile(f.logPath, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666); err != nil {
			return err
		}
		c.cleanup = append(c.cleanup, file.Close)
	}
	encoder := zapcore.NewConsoleEncoder(zap.NewDevelopmentEncoderConfig())
	c.log = zap.New(zapcore.NewCore(encoder, zapcore.Lock(file), f.logLevel))
	return nil
}

func (f *diagnosticFlags) startProfile(c *call) error {
	file, err := os.Create(f.profilePath)
	if err != nil {
		return err
	}
	c.cleanup = append(c.cleanup, func() error {
		pprof.StopCPUProfile()
		return file.Close()
	})
	return pprof.StartCPUProfile(file)
}
